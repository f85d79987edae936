package store

import (
	"bytes"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
)

// moment is a time's column: milliseconds, with 0 for none.
type moment struct{ *time.Time }

func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func (m moment) Value() (driver.Value, error) { return millis(*m.Time), nil }

func (m moment) Scan(column any) error {
	number, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", column)
	}
	if *m.Time = (time.Time{}); number != 0 {
		*m.Time = time.UnixMilli(number).UTC()
	}
	return nil
}

// packed is the column of a value that no query looks into: JSON, or "" for none.
type packed[T any] struct{ value *T }

func pack[T any](value *T) packed[T] { return packed[T]{value} }

func (p packed[T]) Value() (driver.Value, error) {
	data, err := json.Marshal(p.value)
	if text := string(data); text != "null" && text != "{}" {
		return text, err
	}
	return "", err
}

func (p packed[T]) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("JSON is stored as %T", column)
	}
	if text == "" {
		return nil
	}
	return json.Unmarshal([]byte(text), p.value)
}

// squeezed is the column of a game's state, which is compressed when it is
// long. A state is JSON, so gzip's first byte tells the two forms apart.
type squeezed struct{ data *[]byte }

const (
	worthSqueezing = 600 // bytes
	gzipMark       = 0x1f
)

var compressors = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // fails only for a bad level
	return writer
}}

func (s squeezed) Value() (driver.Value, error) {
	if len(*s.data) < worthSqueezing {
		return *s.data, nil
	}
	var small bytes.Buffer
	writer := compressors.Get().(*gzip.Writer)
	defer compressors.Put(writer)
	writer.Reset(&small)
	if _, err := writer.Write(*s.data); err != nil {
		return nil, err
	}
	err := writer.Close()
	return small.Bytes(), err
}

func (s squeezed) Scan(column any) error {
	data, _ := column.([]byte)
	if len(data) == 0 || data[0] != gzipMark {
		*s.data = bytes.Clone(data)
		return nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		*s.data, err = io.ReadAll(reader)
	}
	return err
}

// insertion writes the statement that inserts a row with the columns listed.
func insertion(table, columns string) string {
	return "INSERT INTO " + table + " (" + columns + ") VALUES (?" + strings.Repeat(", ?", strings.Count(columns, ",")) + ")"
}

// assignments turns "a, b" into "a = ?, b = ?".
func assignments(columns string) string {
	return strings.ReplaceAll(columns, ",", " = ?,") + " = ?"
}
