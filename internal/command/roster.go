package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"turnpost/internal/account"
	"turnpost/internal/club"
	"turnpost/internal/event"
	"turnpost/internal/lists"
	"turnpost/internal/roster"
	"turnpost/internal/say"
	"turnpost/mail"
	"turnpost/store"
)

// rosterFiles lists the attachments that are meant as rosters, even if they are no CSV.
func (in *Mail) rosterFiles() []mail.Attachment {
	return lists.Keep(in.Attachments, func(file mail.Attachment) bool {
		return file.Type == "text/csv" || slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".numbers"}, strings.ToLower(path.Ext(file.Name)))
	})
}

// bringsRoster reports whether a mail without a command is to be read as "import".
func bringsRoster(r *request) bool {
	return r.actor.Role() == club.Admin &&
		slices.ContainsFunc(r.mail.rosterFiles(), func(file mail.Attachment) bool { return !strings.EqualFold(path.Ext(file.Name), ".txt") })
}

func attachedRoster(r *request) ([]roster.Member, error) {
	files := r.mail.rosterFiles()
	if len(files) != 1 {
		return nil, say.Refuse("roster.attach-one")
	}
	return account.ReadRoster(r.Club, files[0].Data)
}

func importRoster(r *request, _ order) error {
	if err := r.actor.ActsAs(club.Admin); err != nil {
		return err
	}
	rows, err := attachedRoster(r)
	if err != nil {
		return err
	}
	r.draft.Subject = say.It("subject.members")
	r.actor.Record(club.Act{Text: say.It("act.imported", say.Number(len(rows)))})
	done := account.Import(r.Tables, rows)
	r.tell(done)
	return nil
}

// candidatesInRoster reads the players for an event from the attachment, with its columns for division and team.
func candidatesInRoster(r *request, e *event.Event, given store.EntrantDetails) (candidates []event.Candidate, err error) {
	if len(r.mail.rosterFiles()) == 0 {
		return nil, say.Refuse("event.add-whom", e)
	}
	rows, err := attachedRoster(r)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		place, err := e.Placing(row.Division, row.Team)
		if err != nil {
			return nil, say.Refuse("roster.row", say.Number(row.Row), say.Refused(err))
		}
		place.Division, place.Team = cmp.Or(given.Division, place.Division), cmp.Or(given.Team, place.Team)
		m := r.Club.Addressee(row.Address)
		if m.ID == 0 {
			account.Describe(r.Tables, m, row)
		}
		candidates = append(candidates, event.Candidate{Member: m, Place: place})
	}
	return candidates, nil
}
