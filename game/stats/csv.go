package stats

import (
	"bufio"
	"iter"
	"slices"
	"strings"
	"time"
)

// writeCSV quotes all prose. encoding/csv leaves a semicolon or a tab bare, and a spreadsheet may start a cell there.
func writeCSV[Row any](w *bufio.Writer, columns []column[Row], rows iter.Seq[Row]) error {
	line := []byte("\uFEFF") // without it, Excel reads UTF-8 as the system's code page
	for _, c := range columns {
		line = append(append(line, c.name...), ',')
	}
	line[len(line)-1] = '\n'
	_, _ = w.Write(line)
	appendRow := rowAppender(columns, func(line []byte, _ column[Row], c cell) []byte {
		return append(c.appendCSV(line), ',')
	})
	for row := range rows {
		line = appendRow(line[:0], row)
		line[len(line)-1] = '\n'
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func (c cell) appendCSV(line []byte) []byte {
	if c.kind != prose || c.text == "" {
		return append(line, c.text...)
	}
	line = append(line, '"')
	if spreadsheetWouldEvaluate(c.text) {
		line = append(line, '\'')
	}
	return append(append(line, strings.ReplaceAll(c.text, `"`, `""`)...), '"')
}

// spreadsheetWouldEvaluate reports text that would be taken for a formula, a number, a date or a truth value.
func spreadsheetWouldEvaluate(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" {
		return false
	}
	inNumber := func(r rune) bool { return strings.ContainsRune("0123456789 .,:/+-%$()", r) }
	words := strings.FieldsFunc(strings.ToLower(text), inNumber)
	hasOtherWords := slices.ContainsFunc(words, func(w string) bool { return !inNumbers(w) })
	numeric := strings.ContainsAny(text, "0123456789") && !hasOtherWords
	truthValue := strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	return numeric || truthValue || strings.ContainsAny(text[:1], "=+-@")
}

// inNumbers reports a word, in lower case, that a number, a time or a date can hold.
func inNumbers(word string) bool {
	for month := time.January; month <= time.December; month++ {
		if len(word) >= 3 && len(word) <= len(month.String()) && strings.EqualFold(month.String()[:len(word)], word) {
			return true
		}
	}
	return word == "e" || word == "am" || word == "pm"
}
