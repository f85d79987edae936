package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"

	"turnpost/games"
)

// press holds the buffers that one picture needs, for the next to use again.
// It writes the file itself because image/png cannot be given this compressor,
// which reaches the same size in a third of the time.
type press struct {
	easel
	deflater *zlib.Writer
	rows     []byte
	deflated bytes.Buffer
}

var presses = sync.Pool{New: func() any { return &press{deflater: zlib.NewWriter(nil)} }}

// PNG draws a picture with one pixel to each of its units, to be shown at half
// that size. The same picture always gives the same bytes.
func PNG(picture games.Picture) ([]byte, error) {
	p := presses.Get().(*press)
	defer presses.Put(p)
	if err := p.draw(picture); err != nil {
		return nil, fmt.Errorf("draw %q: %w", picture.Title, err)
	}
	return p.encode(), nil
}

func (p *press) encode() []byte {
	const depth, indexed, unfiltered = 8, 3, 0
	header := binary.BigEndian.AppendUint32(nil, uint32(p.width))
	header = append(binary.BigEndian.AppendUint32(header, uint32(p.height)), depth, indexed, 0, 0, 0)
	var colours []byte
	for _, c := range p.colours {
		colours = append(colours, c.R, c.G, c.B)
	}
	p.rows = slices.Grow(p.rows[:0], len(p.pixels)+p.height)
	for row := range slices.Chunk(p.pixels, p.width) {
		p.rows = append(append(p.rows, unfiltered), row...)
	}
	p.deflated.Reset()
	p.deflater.Reset(&p.deflated)
	_, _ = p.deflater.Write(p.rows) // a bytes.Buffer takes everything
	_ = p.deflater.Close()

	file := append(make([]byte, 0, p.deflated.Len()+1024), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", colours)
	file = appendChunk(file, "IDAT", p.deflated.Bytes())
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
