package mail

import (
	"context"
	"errors"
	"io"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// list returns the dates and sizes of mails, whose UIDs must be in order.
func (s *imapSession) list(ctx context.Context, uids []imap.UID) (map[imap.UID]listed, error) {
	mails := make(map[imap.UID]listed, len(uids))
	// A range keeps the command short however scattered the UIDs are.
	span := imap.UIDSet{{Start: uids[0], Stop: uids[len(uids)-1]}}
	return mails, s.do(ctx, func() error {
		command := s.client.Fetch(span, &imap.FetchOptions{UID: true, InternalDate: true, RFC822Size: true})
		defer command.Close()
		for message := command.Next(); message != nil; message = command.Next() {
			m, err := message.Collect()
			if err != nil {
				return err
			}
			if !m.InternalDate.IsZero() { // news of changed flags comes in the same form
				mails[m.UID] = listed{m.UID, m.RFC822Size, m.InternalDate}
			}
		}
		return command.Close()
	})
}

// fetch downloads mails without marking them. The caller discards the spools, even after an error.
func (s *imapSession) fetch(ctx context.Context, mails []listed) (map[imap.UID]*spool, error) {
	var uids imap.UIDSet
	section := &imap.FetchItemBodySection{Peek: true}
	for _, m := range mails {
		uids.AddNum(m.uid)
		if m.size > maxBytes {
			section.Partial = &imap.SectionPartial{Size: maxBytes + 1} // enough for Read to refuse it
		}
	}
	contents := make(map[imap.UID]*spool, len(mails))
	return contents, s.do(ctx, func() error {
		command := s.client.Fetch(uids, &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{section}})
		for message := command.Next(); message != nil; message = command.Next() {
			uid, content, err := receive(message)
			if err != nil {
				s.wire.Close()                    // so that closing the command does not download the rest
				if !errors.Is(err, errCutShort) { // the library would read on, in a race with itself
					command.Close()
				}
				return err
			}
			if content != nil {
				contents[uid] = content
			}
		}
		return command.Close()
	})
}

func receive(message *imapclient.FetchMessageData) (uid imap.UID, content *spool, err error) {
	for item := message.Next(); item != nil; item = message.Next() {
		switch item := item.(type) {
		case imapclient.FetchItemDataUID:
			uid = item.UID
		case imapclient.FetchItemDataBodySection:
			if item.Literal == nil || content != nil {
				continue
			}
			if content, err = newSpool(download{item.Literal}, item.Literal.Size()); err != nil {
				return 0, nil, err
			}
		}
	}
	return uid, content, nil
}

var errCutShort = errors.New("the connection was lost in the middle of a mail")

// A download tells the connection's failures from the spool's. It is never read beyond its size.
type download struct{ literal io.Reader }

func (d download) Read(p []byte) (int, error) {
	n, err := d.literal.Read(p)
	if err != nil {
		err = errCutShort
	}
	return n, err
}
