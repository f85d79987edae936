version: "2"
run:
  tests: true
  allow-parallel-runners: true
linters:
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, rowserrcheck, unconvert, unparam, wastedassign]
  settings:
    misspell:
      locale: UK
      mode: restricted
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      # A mail flows one way, and so do imports: see docs/architecture.md.
      rules:
        games:
          files: ["**/games/**", "!$test", "!**/games/gametest/**"]
          deny:
            - {pkg: turnpost/mail, desc: games know no mail}
            - {pkg: turnpost/store, desc: games know no storage}
            - {pkg: turnpost/templates, desc: games know no templates}
            - {pkg: turnpost/internal, desc: games know no server}
            - {pkg: database/sql, desc: games know no SQL}
            - {pkg: time$, desc: games know no clock}
            - {pkg: math/rand, desc: chance comes from games.Dice}
            - {pkg: crypto/rand, desc: chance comes from games.Dice}
        mail:
          files: ["**/mail/**", "!$test"]
          deny:
            - {pkg: turnpost/games, desc: mail knows no games}
            - {pkg: turnpost/store, desc: mail knows no storage}
            - {pkg: turnpost/templates, desc: mail knows no templates}
            - {pkg: turnpost/internal, desc: mail knows no server}
        store:
          files: ["**/store/**", "!$test"]
          deny:
            - {pkg: turnpost/games/, desc: the store knows no rules}
            - {pkg: turnpost/mail, desc: the store knows no mail}
            - {pkg: turnpost/templates, desc: the store knows no templates}
            - {pkg: turnpost/internal, desc: the store knows no server}
        templates:
          files: ["**/templates/**", "!$test"]
          deny:
            - {pkg: turnpost/mail, desc: templates only word things}
            - {pkg: turnpost/store, desc: templates only word things}
            - {pkg: turnpost/internal, desc: templates only word things}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
