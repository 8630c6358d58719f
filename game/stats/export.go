package stats

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"drumhero/game/take"
	"drumhero/internal/printable"
)

// Format is a way to write rows.
type Format uint8

// The formats.
const (
	// Table is the main columns, lined up for a terminal.
	Table Format = iota
	CSV
	JSON
)

// WriteTakes writes a row for each take.
func WriteTakes(w io.Writer, format Format, history []take.Summary) error {
	records := map[string]take.Records{}
	for i := range history {
		player := history[i].Player
		if records[player] == nil {
			records[player] = take.Records{}
		}
		records[player].Add(&history[i])
	}
	return write(w, format, "takes", takeColumns(records), func(yield func(*take.Summary) bool) {
		for i := range history {
			if !yield(&history[i]) {
				return
			}
		}
	})
}

// WriteStrokes writes a row for each verdict: every note, hit or missed, and every stroke that
// took none. It holds one take at a time.
func WriteStrokes(w io.Writer, format Format, takes iter.Seq[*take.Take]) error {
	return write(w, format, "strokes", strokeColumns(), func(yield func(*stroke) bool) {
		for t := range takes {
			row := stroke{take: t, id: identifier(t.ID), started: word(t.Started.Format(time.RFC3339))}
			for _, row.Verdict = range t.Verdicts {
				if !yield(&row) {
					return
				}
			}
		}
	})
}

func write[Row any](to io.Writer, format Format, name string, columns []column[Row], rows iter.Seq[Row]) error {
	// A bufio.Writer keeps its first error, so it is enough to check the last write of a row.
	w := bufio.NewWriterSize(to, 64<<10)
	var err error
	switch format {
	case CSV:
		err = writeCSV(w, columns, rows)
	case JSON:
		err = writeJSON(w, name, columns, rows)
	case Table:
		err = writeTable(w, columns, rows)
	}
	if err != nil {
		return err
	}
	return w.Flush()
}

// rowAppender returns a function that encodes a row's cells. It keeps each column's last, since a take's strokes
// repeat most.
func rowAppender[Row any](columns []column[Row], encode func([]byte, column[Row], cell) []byte) func([]byte, Row) []byte {
	last, encoded := make([]cell, len(columns)), make([][]byte, len(columns))
	return func(line []byte, row Row) []byte {
		for i := range columns {
			if c := columns[i].value(row); c != last[i] || encoded[i] == nil {
				last[i], encoded[i] = c, encode(encoded[i][:0], columns[i], c)
			}
			line = append(line, encoded[i]...)
		}
		return line
	}
}

func writeJSON[Row any](w *bufio.Writer, name string, columns []column[Row], rows iter.Seq[Row]) error {
	fmt.Fprintf(w, `{"%s":[`, name)
	var line []byte
	opening := "\n{"
	appendRow := rowAppender(columns, func(line []byte, of column[Row], c cell) []byte {
		line = append(append(append(line, '"'), of.name...), `":`...)
		return append(c.appendJSON(line), ',')
	})
	for row := range rows {
		line, opening = appendRow(append(line[:0], opening...), row), ",\n{"
		line[len(line)-1] = '}'
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	_, err := w.WriteString("\n]}\n")
	return err
}

func (c cell) appendJSON(line []byte) []byte {
	switch c.kind {
	case absent:
		return append(line, "null"...)
	case literal:
		return append(line, c.text...)
	case keyword:
		return append(append(append(line, '"'), c.text...), '"')
	}
	quoted, _ := json.Marshal(c.text) // every string encodes
	return append(line, quoted...)
}

// writeTable pads to fixed widths, so that it need not hold the rows. The title, of any width, goes last.
func writeTable[Row any](w *bufio.Writer, all []column[Row], rows iter.Seq[Row]) error {
	columns := slices.DeleteFunc(slices.Clone(all), func(c column[Row]) bool { return c.brief == 0 || c.name == "title" })
	title := all[slices.IndexFunc(all, func(c column[Row]) bool { return c.name == "title" })]
	for _, c := range columns {
		fmt.Fprintf(w, "%*s  ", c.brief, c.name)
	}
	fmt.Fprintln(w, title.name)
	appendRow := rowAppender(append(columns, title), func(line []byte, of column[Row], c cell) []byte {
		if of.name == title.name {
			return append(append(line, printable.Text(c.text)...), '\n')
		}
		return fmt.Appendf(line, "%*s  ", of.brief, printable.Text(c.text))
	})
	for row := range rows {
		if _, err := w.Write(appendRow(w.AvailableBuffer(), row)); err != nil {
			return err
		}
	}
	return nil
}
