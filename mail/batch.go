package mail

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
)

const (
	listingLength = 5000    // mails whose dates and sizes are asked for at once
	batchLength   = 100     // mails that share a fetch and a commit
	batchBytes    = 4 << 20 // a bigger mail travels alone
)

// A listed mail is one whose content has not been fetched.
type listed struct {
	uid      imap.UID
	size     int64
	received time.Time
}

// read hands over everything in a folder that lies beyond the handler's cursor.
func (w *watcher) read(ctx context.Context, session *imapSession, name string) error {
	folder, err := session.open(ctx, name)
	if err != nil {
		return err
	}
	stored, err := w.handler.Cursor(name)
	if err != nil {
		return err
	}
	at := Cursor{Folder: name, Validity: folder.validity}
	criteria := w.fromScratch(folder, stored)
	if folder.continues(stored) {
		at.UID = stored.UID
		criteria = &imap.SearchCriteria{UID: []imap.UIDSet{{{Start: imap.UID(at.UID + 1)}}}}
	} else if stored.Validity != 0 {
		w.Log.Warn("the server renumbered a folder, so it is read again", "folder", name)
	}
	uids, err := session.search(ctx, criteria)
	if err != nil {
		return err
	}
	// The range n:* includes the last mail even if that is below n.
	uids = slices.DeleteFunc(uids, func(uid imap.UID) bool { return uint32(uid) <= at.UID })
	end := max(at.UID+1, folder.next) - 1
	stored.Folder = name
	for chunk := range slices.Chunk(uids, listingLength) {
		mails, err := w.listRecent(ctx, session, chunk)
		if err != nil {
			return err
		}
		for len(mails) > 0 {
			n := batchSize(mails)
			at.UID = uint32(mails[n-1].uid)
			if err := w.deliver(ctx, session, mails[:n], at); err != nil {
				return err
			}
			stored, mails = at, mails[n:]
		}
		end = max(end, uint32(chunk[len(chunk)-1]))
	}
	if at.UID = end; at != stored {
		return w.handler.Handle(ctx, nil, at)
	}
	return nil
}

// continues reports whether a cursor still means what it did. A server that was
// restored from a backup can go back in its UIDs without changing UIDVALIDITY.
func (f folder) continues(cursor Cursor) bool {
	return cursor.Validity == f.validity && (f.next == 0 || cursor.UID < f.next)
}

// fromScratch describes the mail that may be new where the cursor is no guide. The
// \Seen flag plays no part, since anyone who opens the account in a mail program sets it.
func (w *watcher) fromScratch(folder folder, lost Cursor) *imap.SearchCriteria {
	criteria := &imap.SearchCriteria{}
	if !w.Since.IsZero() {
		criteria.Since = w.Since.UTC().AddDate(0, 0, -1) // the server counts whole days, in a zone of its own
	}
	if lost.Validity != 0 && folder.keepsKeywords {
		criteria.NotFlag = []imap.Flag{handledKeyword}
	}
	return criteria
}

// listRecent lists the mails of the open folder, but for those from before Since.
func (w *watcher) listRecent(ctx context.Context, session *imapSession, uids []imap.UID) (recent []listed, err error) {
	mails, err := session.list(ctx, uids)
	if err != nil {
		return nil, err
	}
	since := w.Since.Truncate(time.Second) // as the server gives the time of arrival
	for _, uid := range uids {
		if m, ok := mails[uid]; !ok {
			if err := w.missing(Cursor{session.folder.name, session.folder.validity, uint32(uid)}); err != nil {
				return nil, err
			}
		} else if !m.received.Before(since) {
			recent = append(recent, m)
		}
	}
	return recent, nil
}

func batchSize(mails []listed) int {
	n, bytes := 1, mails[0].size
	for n < min(len(mails), batchLength) && bytes+mails[n].size <= batchBytes {
		bytes += mails[n].size
		n++
	}
	return n
}

// deliver fetches a batch, has it committed, and only then marks it.
func (w *watcher) deliver(ctx context.Context, session *imapSession, mails []listed, next Cursor) error {
	contents, err := session.fetch(ctx, mails)
	defer func() {
		for _, content := range contents {
			content.discard()
		}
	}()
	if err != nil {
		return err
	}
	var (
		batch   []Arrival
		handled imap.UIDSet
	)
	for _, m := range mails {
		at := Cursor{next.Folder, next.Validity, uint32(m.uid)}
		if content, ok := contents[m.uid]; ok {
			batch = append(batch, Arrival{Cursor: at, Junk: at.Folder != inboxFolder, Received: m.received, Open: content.open})
			handled.AddNum(m.uid)
		} else if err := w.missing(at); err != nil {
			return err
		}
	}
	if err := w.handler.Handle(ctx, batch, next); err != nil {
		return err
	}
	w.withheld, w.busy = nil, true
	if w.ReadOnly || len(batch) == 0 || next.Folder != inboxFolder {
		return nil
	}
	if err = session.mark(ctx, handled); refused(err) {
		w.Log.Warn("cannot mark mail as handled", "error", err) // the cursor is what counts
		return nil
	}
	return err
}

// withheld counts how often the server has listed a mail and then not sent it.
type withheld map[Cursor]int

// missing fails a batch that came short, so that a server's hiccup loses no
// mail. A mail that never comes is passed over, or it would block all the rest.
func (w *watcher) missing(at Cursor) error {
	const attempts = 8
	if w.withheld == nil {
		w.withheld = withheld{}
	}
	if w.withheld[at]++; w.withheld[at] < attempts {
		return w.Server.failure("IMAP", fmt.Errorf("mail %d in %s was listed but not sent", at.UID, at.Folder))
	}
	w.Log.Error("passing over a mail that the server will not send", "folder", at.Folder, "uid", at.UID)
	return nil
}
