package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const docExtension = ".json"

// envelope is the outside of every document.
type envelope struct {
	Version int             `json:"version"`
	Data    json.RawMessage `json:"data"`
	// others holds any keys that a newer release has put beside those two.
	others object
}

func (e envelope) encode() []byte {
	members := object{}
	maps.Copy(members, e.others)
	members["data"] = e.Data
	// The version goes first, where a reader looks for it.
	text := fmt.Appendf(nil, `{"version":%d,%s`, e.Version, mustMarshal(members)[1:])
	var file bytes.Buffer
	_ = json.Indent(&file, text, "", "  ") // The text is valid JSON.
	return append(file.Bytes(), '\n')
}

// ReadJSON decodes a file that a player may have edited, in UTF-8 or, after a byte-order mark, in UTF-16.
// An error names the line or the key.
func ReadJSON[T any](file []byte, into *T) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), file)
	if err != nil {
		return fmt.Errorf("line %d is not UTF-8", 1+bytes.Count(text, []byte("\n")))
	}
	err = json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), syntax)
	}
	return plainJSONError(err)
}

// openEnvelope reads a document's file of any version up to latest.
func openEnvelope(file []byte, latest int) (envelope, error) {
	var e envelope
	err := cmp.Or(ReadJSON(file, &e), ReadJSON(file, &e.others))
	switch {
	case e.Version > latest:
		return e, ErrNewer
	case err != nil:
		return e, err
	case depth(e.Data) > deepest:
		return e, fmt.Errorf("it is nested over %d deep", deepest)
	case e.Version < 1 || e.Data == nil:
		return e, errors.New(`it needs a "version" and its "data"`)
	}
	maps.DeleteFunc(e.others, func(key string, _ json.RawMessage) bool {
		return strings.EqualFold(key, "version") || strings.EqualFold(key, "data")
	})
	return e, nil
}

// deepest limits the nesting of a document, as each level is read again for every level around it.
const deepest = 32

// depth returns how deeply the objects and lists in valid JSON are nested.
func depth(data json.RawMessage) (most int) {
	tokens, now := json.NewDecoder(bytes.NewReader(data)), 0
	tokens.UseNumber()
	for {
		token, err := tokens.Token()
		switch {
		case err != nil:
			return most
		case token == json.Delim('{') || token == json.Delim('['):
			now++
		case token == json.Delim('}') || token == json.Delim(']'):
			now--
		}
		most = max(most, now)
	}
}

// plainJSONError takes Go's type names out of an error about a value of the wrong kind.
func plainJSONError(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot hold this %s", wrong.Field, wrong.Value)
	}
	return err
}

// marshal encodes a value compactly, and leaves characters such as & readable.
func marshal[T any](value T) (json.RawMessage, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

// mustMarshal encodes a value that has been encoded or decoded before, or that the program itself supplies.
func mustMarshal[T any](value T) json.RawMessage {
	data, err := marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
