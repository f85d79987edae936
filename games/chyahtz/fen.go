package chyahtz

import (
	"errors"
	"fmt"
	"strings"
)

const opening = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"

const castleLetters = "KQkq"

// castleCorners holds the Rook's square for each of castleLetters.
var castleCorners = [...]square{7, 0, 63, 56}

// MarshalText writes the first four fields of a FEN.
func (p *position) MarshalText() ([]byte, error) {
	fen := make([]byte, 0, 80)
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch letter := p.letter(squareAt(file, rank)); {
			case letter != '.':
				fen = append(fen, letter)
			case file > 0 && fen[len(fen)-1] < '8':
				fen[len(fen)-1]++
			default:
				fen = append(fen, '1')
			}
		}
		fen = append(fen, '/')
	}
	fen = append(fen[:len(fen)-1], ' ', "wb"[p.mover], ' ')
	for i, corner := range castleCorners {
		if p.castles.has(corner) {
			fen = append(fen, castleLetters[i])
		}
	}
	if p.castles == 0 {
		fen = append(fen, '-')
	}
	if p.passant == 0 {
		return append(fen, " -"...), nil
	}
	return append(fen, " "+p.passant.first().String()...), nil
}

// UnmarshalText reads a FEN. All but its first field may be left out, and the
// move counters are ignored.
func (p *position) UnmarshalText(text []byte) error {
	given := strings.Fields(string(text))
	if len(given) > 6 {
		return errors.New("it has more than six fields")
	}
	fields := [...]string{"", "w", "-", "-"}
	copy(fields[:], given)
	*p = position{}
	if err := p.readRanks(fields[0]); err != nil {
		return err
	}
	switch strings.ToLower(fields[1]) {
	case "w":
	case "b":
		p.mover = black
	default:
		return fmt.Errorf("the side to move is w or b, not %.10q", fields[1])
	}
	return errors.Join(p.readCastles(fields[2]), p.readPassant(fields[3]))
}

func (p *position) readRanks(field string) error {
	ranks := strings.Split(field, "/")
	if len(ranks) != 8 {
		return fmt.Errorf("it needs 8 ranks with / between them, and has %d", len(ranks))
	}
	for i, letters := range ranks {
		rank, file := 7-i, 0
		for _, letter := range letters {
			switch index := strings.IndexRune("PNBRKQpnbrkq", letter); {
			case letter >= '1' && letter <= '8':
				file += int(letter - '1')
			case index < 0:
				return fmt.Errorf("rank %d holds %q, which is no piece", rank+1, letter)
			case file < 8:
				p.put(squareAt(file, rank), side(index/6), kind(index%6+1))
			}
			file++
		}
		if file != 8 {
			return fmt.Errorf("rank %d has %d squares, not 8", rank+1, file)
		}
	}
	return nil
}

func (p *position) readCastles(field string) error {
	for _, letter := range strings.TrimPrefix(field, "-") {
		index := strings.IndexRune(castleLetters, letter)
		if index < 0 {
			return fmt.Errorf("castling is written with KQkq or -, not %.10q", field)
		}
		// A right without its King and Rook in place is a habit of typing, and means nothing.
		if s := side(index / 2); p.pieces(s, king).has(squareAt(4, homeRank(s))) {
			p.castles |= p.pieces(s, rook) & castleCorners[index].set()
		}
	}
	return nil
}

func (p *position) readPassant(field string) error {
	if field == "-" {
		return nil
	}
	if len(field) == 2 && field[0] >= 'a' && field[0] <= 'h' && field[1] == "63"[p.mover] {
		skipped := squareAt(int(field[0]-'a'), int(field[1]-'1'))
		if them := p.mover.other(); p.kinds[skipped] == none && p.pieces(them, pawn).has(ahead(skipped, them)) {
			p.passant = skipped.set()
			return nil
		}
	}
	return fmt.Errorf("no Pawn has just skipped %.10q", field)
}

// setOut reads the position from which a game is to start.
func setOut(fen string) (position, error) {
	var p position
	if err := p.UnmarshalText([]byte(fen)); err != nil {
		return p, err
	}
	for _, s := range []side{white, black} {
		if kings := p.pieces(s, king).count(); kings != 1 {
			return p, fmt.Errorf("%s needs one King, and has %d", s, kings)
		}
	}
	if stranded := p.byKind[pawn] & lastRanks; stranded != 0 {
		return p, fmt.Errorf("a Pawn cannot stand on %s", stranded.first())
	}
	return p, nil
}
