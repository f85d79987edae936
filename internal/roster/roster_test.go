package roster

import (
	"encoding/csv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

const clean = "Name,Email,Time zone\nAna Ríos,ana@example.org,Europe/Berlin\nBob O’Neil,bob@example.org,America/New_York\n"

func encoded(e encoding.Encoding, text string) string {
	text, err := e.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return text
}

var savings = map[string]string{
	"clean":             clean,
	"Excel's UTF-8":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	"old Mac":           strings.ReplaceAll(clean, "\n", "\r"),
	"German Excel":      encoded(charmap.Windows1252, "sep=;\r\n"+strings.ReplaceAll(clean, ",", ";")),
	"Unicode text":      encoded(utf.UTF16(utf.LittleEndian, utf.UseBOM), strings.ReplaceAll(clean, ",", "\t")),
	"UTF-16, no mark":   encoded(utf.UTF16(utf.BigEndian, utf.IgnoreBOM), clean),
	"pipes":             strings.ReplaceAll(clean, ",", "|"),
	"titles and gaps":   "Members,,\nWrite to,sec@example.org,\n,,\n" + strings.ReplaceAll(clean, "\n", "\n,,\n\n"),
	"no headings":       "berlin,ANA@example.org,Ana Ríos\nNew York,bob@example.org,Bob O’Neil",
	"names in two":      "Surname;First name;Address;E-Mail Address;TZ;Paid\nRíos;Ana;1 High St, Leeds;ana@example.org;berlin;1,50\nO’Neil;Bob;;bob@example.org;new york\n",
	"names with mail":   "Member,Zone\nAna Ríos <ana@example.org>,berlin\nBob O’Neil <bob@example.org>,New York\n",
	"padded and quoted": "\"Name\" , \"Email\" , \"Timezone\"\n \"Ana  Ríos\" , \"mailto:ana@example.org\" , \"berlin\"\nBob\u00a0O’Neil , bob@example.org , New York \n",
	"notes over lines":  "Name,Email,Zone,Notes\nAna Ríos,ana@example.org,berlin,\"Paid, twice\nRing her\"\nBob O’Neil,bob@example.org,New York\n",
	"a row of sums":     clean + "Total:,,2\n",
	"all of it twice":   clean + clean,
}

func TestEveryWayOfSavingGivesTheSameMembers(t *testing.T) {
	want := []Member{{Address: "ana@example.org", Name: "Ana Ríos", Zone: "Europe/Berlin"}, {Address: "bob@example.org", Name: "Bob O’Neil", Zone: "America/New_York"}}
	for name, text := range savings {
		got, faults := Read([]byte(text))
		for i := range got {
			got[i].Row = 0
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %+v and the faults %+v", name, got, faults)
		}
	}
}

func TestHeadingsInOtherLanguagesLoseNoNameOrZone(t *testing.T) {
	want := []Member{{Row: 2, Address: "paul@example.org", Name: "Paul Paulsen", Zone: "Europe/Oslo"}}
	for _, headings := range []string{
		"Vorname;Name;E-Mail;Zeitzone", "Prénom;Nom de famille;Adresse e-mail;Fuseau horaire", "Nombre;Apellidos;Correo electrónico;Huso horario",
		"Nome;Cognome;Email;Fuso orario", "Nome;Sobrenome;E-mail;Fuso horário", "Voornaam;Achternaam;E-mailadres;Tijdzone",
		"Förnamn;Efternamn;E-post;Tidszon", "Imię;Nazwisko;E-mail;Strefa czasowa", "Имя;Фамилия;Почта;Часовой пояс", "First;Last;Email;Where",
	} {
		if got, faults := Read([]byte(headings + "\nPaul;Paulsen;paul@example.org;Europe/Oslo\n")); !slices.Equal(got, want) {
			t.Errorf("%s: got %+v and the faults %+v", headings, got, faults)
		}
	}
}

func TestFaultsNameTheirRowAndCause(t *testing.T) {
	for text, want := range map[string][]Fault{
		"":                                                   {{Cause: NoAddresses}},
		"Name,Email\n":                                       {{Cause: NoAddresses}},
		"PK\x03\x04\x14\x00":                                 {{Cause: NotText}},
		strings.Repeat("a@b.c\n", 30000):                     {{Cause: TooLarge}},
		clean + "\nCy,,UTC+2\nDee,dee@home\n":                {{5, NoAddress, "Cy UTC+2", nil}, {6, BadAddress, "dee@home", nil}},
		clean + "Cy,cy@example.org,Narnia":                   {{4, UnknownZone, "Narnia", nil}},
		clean + "Cy,cy@example.org,IST":                      {{4, WhichZone, "IST", []string{"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"}}},
		clean + "Anna,ana@example.org,":                      {{4, Conflict, "ana@example.org", nil}},
		"Email,Name\na@b.c,\"Ana\nd@e.f,Dee\n":               {{Row: 2, Cause: OpenQuote}},
		"Email,Name\na@b.c,Ana\nb@b.c,Bob\nd@e.f,Dee, Jo\n":  {{4, ExtraCells, "Jo", nil}},
		"Email,Name\nana.b.c,\"Ana\nB\"\nb@@b.c,Bob\nd@e.f,": {{2, BadAddress, "ana.b.c", nil}, {3, BadAddress, "b@@b.c", nil}},
	} {
		if members, got := Read([]byte(text)); members != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.200q: got %+v and the faults %+v", text, members, got)
		}
	}
}

func TestANameNeverBecomesAFormula(t *testing.T) {
	got := Write([][]string{{"=SUM(A1)", "+1x", "-2+3", "@x", " =1", "a;=1", `say "hi", Bo`, "-7", "0.5"}})
	if want := `'=SUM(A1),'+1x,'-2+3,'@x,' =1,"a;'=1","say ""hi"", Bo",-7,0.5` + "\r\n"; got != want {
		t.Errorf("got %s", got)
	}
	if members, _ := Read([]byte(Write([][]string{{"name", "address"}, {"=Ana", "ana@example.org"}}))); members[0].Name != "=Ana" {
		t.Errorf("it is read back as %+v", members)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range savings {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		members, faults := Read(data)
		if (members == nil) == (faults == nil) {
			t.Fatalf("got %+v and the faults %+v", members, faults)
		}
		for _, m := range members {
			cells, err := csv.NewReader(strings.NewReader(Write([][]string{{m.Name, m.Address}}))).Read()
			if err != nil || len(cells) != 2 || !isAddress(m.Address) || m.Row < 1 || strings.HasPrefix(cells[0], "=") {
				t.Fatalf("%+v is written as %q (%v)", m, cells, err)
			}
		}
	})
}
