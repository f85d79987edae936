package visit

import (
	"net/http"
	"strings"

	"turnpost/internal/club"
	"turnpost/store"
)

// newCookie returns the session's, without a value. Where the site has TLS, its name keeps other hosts of the domain from setting it.
func (v *Visit) newCookie() *http.Cookie {
	cookie := &http.Cookie{Name: "turnpost", Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if strings.HasPrefix(v.Club.Policy.Site, "https:") {
		cookie.Name, cookie.Secure = "__Host-turnpost", true
	}
	return cookie
}

func (v *Visit) sessionSecret() string {
	cookie, err := v.Request.Cookie(v.newCookie().Name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// Session returns who is signed in on this browser, or nil.
func (v *Visit) Session() *club.Member {
	m, _ := v.Club.Holder(store.SessionPass, v.sessionSecret())
	return m
}

// BeginSession has the browser keep a session's secret, in place of any that it had.
func (v *Visit) BeginSession(secret string) {
	v.EndSession()
	v.cookie.Value, v.cookie.MaxAge = secret, int(club.SessionLife.Seconds())
}

// EndSession signs this browser out.
func (v *Visit) EndSession() {
	v.Club.Tx.DropPass(v.sessionSecret())
	v.cookie = v.newCookie()
	v.cookie.MaxAge = -1
}
