package stats

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"drumhero/game/chart"
	"drumhero/game/judge"
	"drumhero/game/take"
)

// cell is one exported value. The zero cell is no value.
type cell struct {
	kind cellKind
	text string
}

type cellKind uint8

const (
	absent  cellKind = iota
	literal          // a number or a truth value
	keyword          // text of the game's own making
	prose            // text from a song, a device or a player
)

func word(text string) cell { return cell{keyword, text} }

// identifier returns an ID as it is, so that it can be pasted into a command. One that the game
// cannot have made, from a file that was tampered with, is guarded like any other text.
func identifier(id string) cell {
	if plainID.MatchString(id) {
		return word(id)
	}
	return cell{prose, id}
}

var plainID = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z:._-]*$`)

func truth(b bool) cell { return cell{literal, strconv.FormatBool(b)} }

func whole[T ~int | ~uint8](n T) cell { return cell{literal, strconv.Itoa(int(n))} }

func decimal(x float64, places int) cell {
	return cell{literal, strconv.FormatFloat(x, 'f', places, 64)}
}

func millis(d time.Duration) cell { return inMicroseconds(d, 3) }

func seconds(d time.Duration) cell { return inMicroseconds(d, 6) }

// inMicroseconds writes a time with a point before its last digits. Floats would take most of an export's time.
func inMicroseconds(d time.Duration, places int) cell {
	count := d.Round(time.Microsecond).Microseconds()
	digits := strconv.FormatInt(max(count, -count), 10)
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	sign := ""
	if count < 0 {
		sign = "-"
	}
	return cell{literal, sign + digits[:len(digits)-places] + "." + digits[len(digits)-places:]}
}

func (c cell) when(ok bool) cell {
	if !ok {
		return cell{}
	}
	return c
}

type column[Row any] struct {
	name string
	// brief is the column's width in the terminal's table, or zero if it is left out there.
	brief int
	value func(Row) cell
}

func takeColumns(records map[string]take.Records) []column[*take.Summary] {
	type row = *take.Summary
	columns := []column[row]{
		{"take_id", 29, func(s row) cell { return identifier(s.ID) }},
		{"started", 25, func(s row) cell { return word(s.Started.Format(time.RFC3339)) }},
		{"title", 1, func(s row) cell { return cell{prose, s.Title} }},
		{"song_id", 0, func(s row) cell { return identifier(s.Song) }},
		{"mode", 8, func(s row) cell { return word(s.Mode.String()) }},
		{"part", 0, func(s row) cell { return partName(s.Part) }},
		{"level", 6, func(s row) cell { return word(s.Level.String()) }},
		{"speed_ratio", 0, func(s row) cell { return decimal(s.Speed, -1) }},
		{"windows", 0, func(s row) cell { return word(s.Strictness.String()) }},
		{"finished", 0, func(s row) cell { return truth(s.Finished) }},
		{"ranked", 0, func(s row) cell { return truth(s.Ranked()) }},
		{"played_s", 0, func(s row) cell { return decimal(s.Played.Seconds(), 3) }},
		{"input", 0, func(s row) cell { return word(s.Source.String()).when(s.Mode != take.Autoplay) }},
		{"device", 0, func(s row) cell { return cell{prose, s.Device} }},
		{"latency_ms", 0, func(s row) cell { return millis(s.Latency) }},
		{"correction_ms", 0, func(s row) cell { return millis(s.Correction) }},
		{"notes", 5, func(s row) cell { return whole(s.Tally.Notes()) }},
		{"hit", 5, func(s row) cell { return whole(s.Tally.Hits()) }},
		{"perfect", 0, func(s row) cell { return whole(s.Tally.Perfect) }},
		{"good", 0, func(s row) cell { return whole(s.Tally.Good) }},
		{"ok", 0, func(s row) cell { return whole(s.Tally.OK) }},
		{"missed", 0, func(s row) cell { return whole(s.Tally.Missed) }},
		{"stray", 0, func(s row) cell { return whole(s.Tally.Strays) }},
		{"score", 0, func(s row) cell { return whole(s.Tally.Score) }},
		{"longest_streak", 0, func(s row) cell { return whole(s.Tally.Longest) }},
		{"accuracy", 8, func(s row) cell { return decimal(s.Tally.Accuracy(), 6).when(s.Tally.Notes() > 0) }},
	}
	columns = append(columns, timingColumns("", 8, func(s row) take.Figures { return s.All })...)
	for lane := range chart.NumLanes {
		columns = append(columns, timingColumns(lane.String()+"_", 0, func(s row) (f take.Figures) {
			if s.Part == chart.Drums {
				f = s.Drums[lane]
			}
			return f
		})...)
	}
	return append(columns, []column[row]{
		{"neutral", 0, func(s row) cell { return whole(s.Tally.Neutral) }},
		{"as_written", 0, func(s row) cell { return truth(s.AsWritten) }},
		{"free_fills", 0, func(s row) cell { return truth(s.FreeFills) }},
		{"guest", 0, func(s row) cell { return truth(s.Guest) }},
		{"chart_id", 0, func(s row) cell { return word(s.Chart.String()).when(s.Ranked()) }},
		{"best", 0, func(s row) cell { return truth(records[s.Player].Of(s.Contest()).Best == s) }},
		{"player", 12, func(s row) cell { return cell{prose, s.Player} }},
	}...)
}

func timingColumns(prefix string, brief int, of func(*take.Summary) take.Figures) []column[*take.Summary] {
	return []column[*take.Summary]{
		{prefix + "mean_ms", brief, func(s *take.Summary) cell {
			spread, ok := TimingOf(of(s))
			return millis(spread.Mean).when(ok)
		}},
		{prefix + "sd_ms", brief, func(s *take.Summary) cell {
			spread, _ := TimingOf(of(s))
			return millis(spread.SD).when(spread.Count > 1)
		}},
	}
}

func partName(part chart.Part) cell {
	if part == chart.Drums {
		return word("drums")
	}
	return word("instrument " + strconv.Itoa(int(part)))
}

// stroke is a verdict within its take.
type stroke struct {
	judge.Verdict
	take *take.Take
	// id and started are the take's, made once for all of its strokes.
	id, started cell
}

func strokeColumns() []column[*stroke] {
	type row = *stroke
	return []column[row]{
		{"take_id", 29, func(s row) cell { return s.id }},
		{"started", 0, func(s row) cell { return s.started }},
		{"title", 1, func(s row) cell { return cell{prose, s.take.Title} }},
		{"mode", 0, func(s row) cell { return word(s.take.Mode.String()) }},
		{"level", 0, func(s row) cell { return word(s.take.Level.String()) }},
		{"pass", 0, func(s row) cell {
			pass, _ := s.take.Locate(s.Time)
			return whole(pass + 1)
		}},
		{"time_s", 11, func(s row) cell { return seconds(s.take.SongTime(s.Time)) }},
		{"bar", 4, func(s row) cell {
			bar, ok := BarOf(s.take, s.Verdict)
			return whole(bar + 1).when(ok)
		}},
		{"lane", 5, func(s row) cell {
			if s.Lane >= chart.NumLanes {
				return cell{}
			}
			return word(s.Lane.String())
		}},
		{"key", 0, func(s row) cell { return whole(s.Key).when(s.Key > 0) }},
		{"grade", 7, func(s row) cell { return word(s.Grade.String()) }},
		{"offset_ms", 9, func(s row) cell { return millis(s.Offset).when(s.Grade.Hit()) }},
		{"written_velocity", 0, func(s row) cell { return whole(s.Written).when(s.Written > 0) }},
		{"played_velocity", 15, func(s row) cell { return whole(s.Played).when(s.Played > 0) }},
		{"neutral_kind", 0, func(s row) cell { return word(s.Excuse.String()).when(s.Excuse != judge.NoExcuse) }},
		{"neutral_offset_ms", 0, func(s row) cell { return millis(s.Offset).when(s.Excuse != judge.NoExcuse) }},
		{"player", 12, func(s row) cell { return cell{prose, s.take.Player} }},
	}
}
