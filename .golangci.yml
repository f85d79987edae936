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
          list-mode: lax
          allow: [turnpost/internal/words$, turnpost/internal/common$]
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
        # A room may import only what its rule lists, and so nothing above it.
        ground:
          files: ["**/internal/{say,words,lists,common,when,rating,pairing,standings}/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, golang.org/x/text, turnpost/games$, turnpost/internal/lists$, turnpost/internal/when$, turnpost/internal/words$]
        club:
          files: ["**/internal/club/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$]
        play:
          files: ["**/internal/play/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/club$, turnpost/internal/common$, turnpost/internal/rating$]
        study:
          files: ["**/internal/study/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/club$]
        event:
          files: ["**/internal/event/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/club$, turnpost/internal/play$, turnpost/internal/common$, turnpost/internal/pairing$, turnpost/internal/standings$]
        ruling:
          files: ["**/internal/ruling/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/club$, turnpost/internal/play$, turnpost/internal/event$]
        account:
          files: ["**/internal/account/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/club$, turnpost/internal/play$, turnpost/internal/event$, turnpost/internal/roster$]
        report:
          files: ["**/internal/report/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/club$, turnpost/internal/play$, turnpost/internal/event$, turnpost/internal/roster$, turnpost/internal/config$,
                  turnpost/mail$, turnpost/templates$, github.com/arran4/golang-ical]
        letter:
          files: ["**/internal/letter/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/study$, turnpost/internal/club$, turnpost/internal/play$, turnpost/internal/event$, turnpost/internal/report$, turnpost/internal/standings$,
                  turnpost/internal/picture$, turnpost/internal/roster$, turnpost/mail$, turnpost/templates$]
        host:
          files: ["**/internal/host/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/study$, turnpost/internal/club$, turnpost/internal/play$, turnpost/internal/event$, turnpost/internal/account$, turnpost/internal/letter$,
                  turnpost/internal/config$, turnpost/mail$, turnpost/templates$]
        command:
          files: ["**/internal/command/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/study$, turnpost/internal/club$, turnpost/internal/play$, turnpost/internal/event$, turnpost/internal/ruling$, turnpost/internal/account$,
                  turnpost/internal/report$, turnpost/internal/letter$, turnpost/internal/host$, turnpost/internal/common$, turnpost/internal/config$,
                  turnpost/internal/roster$, turnpost/mail$, turnpost/templates$]
        outbox:
          files: ["**/internal/outbox/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/club$, turnpost/internal/account$, turnpost/internal/letter$, turnpost/internal/host$, turnpost/mail$]
        inbox:
          files: ["**/internal/inbox/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, turnpost/games, turnpost/store$, turnpost/internal/lists$, turnpost/internal/say$, turnpost/internal/when$, turnpost/internal/words$,
                  turnpost/internal/club$, turnpost/internal/play$, turnpost/internal/account$, turnpost/internal/letter$, turnpost/internal/host$,
                  turnpost/internal/event$, turnpost/internal/command$, turnpost/internal/outbox$, turnpost/mail$, turnpost/templates$, golang.org/x/sync]
        web:
          files: ["**/internal/{web,visit,board,parlour,desk}/*.go", "!$test"]
          deny:
            - {pkg: turnpost/internal/command, desc: a page is a door of its own}
            - {pkg: turnpost/internal/inbox, desc: a page is a door of its own}
            - {pkg: turnpost/internal/outbox, desc: a page is a door of its own}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
