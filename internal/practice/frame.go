package practice

import (
	"bytes"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"turnpost/internal/loopback"
	"turnpost/internal/words"
)

// framed fits a mail's HTML for a frame in the page at some path. Its inline
// pictures are put in place, its mailto: links lead to a draft on that page, and other links lead nowhere.
func framed(received loopback.Received, path string) ([]byte, error) {
	document, err := html.Parse(strings.NewReader(received.HTML))
	if err != nil {
		return nil, err
	}
	for node := range document.Descendants() {
		link := take(node, "href")
		if node.Data == "a" && readMailto(link) != nil {
			take(node, "target")
			give(node, "href", path+"?draft="+url.QueryEscape(link))
			give(node, "target", "_top")
		}
		source := take(node, "src")
		for _, part := range received.Inline {
			if source == "cid:"+part.Name {
				give(node, "src", "data:"+part.Type+";base64,"+base64.StdEncoding.EncodeToString(part.Data))
			}
		}
	}
	var page bytes.Buffer
	err = html.Render(&page, document)
	return page.Bytes(), err
}

// take removes an attribute, and returns its value.
func take(node *html.Node, key string) (value string) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool {
		if a.Key == key {
			value = a.Val
		}
		return a.Key == key
	})
	return value
}

func give(node *html.Node, key, value string) {
	node.Attr = append(node.Attr, html.Attribute{Key: key, Val: value})
}

// draft is a mail that is yet to be sent.
type draft struct{ To, Subject, Text string }

// readMailto returns the mail that a link writes (RFC 6068), or nil if it is no such link.
func readMailto(link string) *draft {
	parsed, err := url.Parse(link)
	if err != nil || parsed.Scheme != "mailto" {
		return nil
	}
	typed, _ := url.PathUnescape(parsed.Opaque) // on failure it is empty, and no address
	to, ok := words.Address(typed)
	// Unlike in a form, a plus sign is not a space.
	fields, err := url.ParseQuery(strings.ReplaceAll(parsed.RawQuery, "+", "%2B"))
	if !ok || err != nil {
		return nil
	}
	return &draft{to, fields.Get("subject"), fields.Get("body")}
}
