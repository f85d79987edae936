package config

import (
	"net"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// Web is the club's site.
type Web struct {
	Listen string `yaml:"listen"`
	// URL is where players find the site: a scheme and a host, with no slash at its end. Without it, no mail holds a link.
	URL string `yaml:"url"`
}

func (w *Web) check() error {
	if w.URL != "" {
		origin, ok := Origin(w.URL)
		if !ok {
			return faultAt("web.url", "it is the site's address with no path, as in https://games.club.example, not %q", w.URL)
		}
		w.URL = origin
		if w.Listen == "" {
			return faultAt("web.url", "nothing would answer there without web.listen, as in 127.0.0.1:8080")
		}
	}
	return checkListen("web.listen", w.Listen)
}

// Origin reads a site's address as it is typed, and returns it as a browser would send it. A bare name is taken for https.
func Origin(typed string) (string, bool) {
	if typed = strings.TrimSpace(typed); !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	u, err := url.Parse(typed)
	if err != nil || u.User != nil || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return "", false
	}
	usualPort, known := map[string]string{"http": "80", "https": "443"}[u.Scheme]
	host := u.Hostname()
	if net.ParseIP(host) == nil {
		host, err = idna.Lookup.ToASCII(host)
	} else if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if !known || err != nil || host == "" {
		return "", false
	}
	if port := u.Port(); port != "" && port != usualPort {
		if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
			return "", false
		}
		host += ":" + port
	}
	return u.Scheme + "://" + host, true
}
