package config

import "testing"

func TestASitesAddressIsKeptAsABrowserSendsIt(t *testing.T) {
	for typed, want := range map[string]string{
		"https://games.club.example/":     "https://games.club.example",
		" HTTPS://Games.Club.example:443": "https://games.club.example",
		"games.club.example":              "https://games.club.example",
		"http://127.0.0.1:8080//":         "http://127.0.0.1:8080",
		"http://[::1]:80":                 "http://[::1]",
		"https://bücher.example":          "https://xn--bcher-kva.example",
		"https://club.example/games":      "",
		"https://club.example?a=b":        "",
		"https://ana:secret@club.example": "",
		"ftp://club.example":              "",
		"https://club.example:99999":      "",
		"https://":                        "",
		"our club":                        "",
	} {
		if got, ok := Origin(typed); got != want || ok != (want != "") {
			t.Errorf("%q is read as %q, %v; want %q", typed, got, ok, want)
		}
	}
}
