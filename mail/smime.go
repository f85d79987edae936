package mail

import (
	"bytes"
	"io"
)

// BER tags, and the object identifiers of RFC 5652.
const (
	berOctets      = 0x04
	berIdentifier  = 0x06
	berConstructed = 0x20

	oidData       = "\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01"
	oidSignedData = "\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02"
)

// signedContent unwraps opaque-signed S/MIME, without checking the signature. It
// reads BER as a flat run of elements, because encoding/asn1 neither streams nor
// accepts the indefinite lengths that mail programs write.
func signedContent(next byteStream) (byteStream, error) {
	identifier, err := nextIdentifier(next)
	if err == nil && identifier != oidSignedData {
		return nil, errEncrypted
	}
	for err == nil && identifier != oidData {
		identifier, err = nextIdentifier(next)
	}
	if err != nil {
		return nil, errDamaged
	}
	left, ended := 0, false
	return func() (byte, error) {
		for left == 0 && !ended { // the content may come in many pieces
			tag, length, err := nextPrimitive(next)
			left, ended = length, err != nil || tag != berOctets
		}
		if ended {
			return 0, io.EOF
		}
		left--
		return next()
	}, nil
}

func nextIdentifier(next byteStream) (string, error) {
	for {
		tag, length, err := nextPrimitive(next)
		if err != nil {
			return "", err
		}
		if length > 64 {
			return "", errDamaged // only small numbers and identifiers precede the content
		}
		var value bytes.Buffer
		for range length {
			c, err := next()
			if err != nil {
				return "", err
			}
			value.WriteByte(c)
		}
		if tag == berIdentifier {
			return value.String(), nil
		}
	}
}

// nextPrimitive steps into constructed elements until it meets one with a value.
func nextPrimitive(next byteStream) (tag byte, length int, err error) {
	for {
		if tag, err = next(); err != nil {
			return 0, 0, err
		}
		if length, err = berLength(next); err != nil || tag&berConstructed == 0 {
			return tag, length, err
		}
	}
}

func berLength(next byteStream) (int, error) {
	first, err := next()
	if first < 0x80 || err != nil {
		return int(first), err
	}
	length := 0
	for range first & 0x7f {
		c, err := next()
		if err != nil || length > maxBytes>>8 {
			return 0, errDamaged
		}
		length = length<<8 | int(c)
	}
	return length, nil
}
