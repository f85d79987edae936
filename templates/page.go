package templates

// Page is what one mail says, before it is laid out.
type Page []Block

// Kind is the shape of a block.
type Kind string

// The kinds of block.
const (
	Paragraph Kind = "paragraph"
	Lead      Kind = "lead" // the paragraph that says what is wanted
	Heading   Kind = "heading"
	Small     Kind = "small"    // small print
	Verbatim  Kind = "verbatim" // a board or a record, in a fixed width
	Table     Kind = "table"    // Rows, the first of them headings
	List      Kind = "list"     // Items
	Terms     Kind = "terms"    // Items whose Label is something to type, and whose Text explains it
	Replies   Kind = "replies"  // Items whose Text can be sent as it stands
)

// Block is one piece of a page. All its text is plain, whoever wrote it.
type Block struct {
	Kind  Kind
	Text  string
	Rows  [][]string
	Items []Item
}

// Item is one labelled row of a list.
type Item struct {
	Label, Text string
}

// Add appends a block of text, unless the text is empty.
func (p *Page) Add(kind Kind, text string) {
	if text != "" {
		*p = append(*p, Block{Kind: kind, Text: text})
	}
}

// AddItems appends a List, Terms or Replies, unless there are no items.
func (p *Page) AddItems(kind Kind, items []Item) {
	if len(items) > 0 {
		*p = append(*p, Block{Kind: kind, Items: items})
	}
}

// AddTable appends a table, unless it has no rows.
func (p *Page) AddTable(rows [][]string) {
	if len(rows) > 0 {
		*p = append(*p, Block{Kind: Table, Rows: rows})
	}
}
