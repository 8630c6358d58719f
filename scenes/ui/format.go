package ui

import (
	"bytes"
	"strconv"
	"time"
	"unsafe"

	"drumhero/game/judge"
)

// Join concatenates parts without allocating. Like every string that the canvas formats,
// the result is overwritten by the next frame: use strings.Clone to keep one.
func (c *Canvas) Join(parts ...string) string {
	start := len(c.scratch)
	for _, part := range parts {
		c.scratch = append(c.scratch, part...)
	}
	return c.since(start)
}

// Facts joins the parts that are not empty with dots, for this frame: "Hard · 126 BPM".
func (c *Canvas) Facts(parts ...string) string {
	start := len(c.scratch)
	for _, part := range parts {
		if part != "" && len(c.scratch) > start {
			c.scratch = append(c.scratch, "  ·  "...)
		}
		c.scratch = append(c.scratch, part...)
	}
	return c.since(start)
}

// Int formats a number with its thousands marked, for this frame: "48,250".
func (c *Canvas) Int(n int) string {
	var room [20]byte
	digits, start := strconv.AppendInt(room[:0], int64(n), 10), len(c.scratch)
	for i, digit := range digits {
		c.scratch = append(c.scratch, digit)
		if left := len(digits) - 1 - i; left > 0 && left%3 == 0 && digit != '-' {
			c.scratch = append(c.scratch, ',')
		}
	}
	return c.since(start)
}

// Fixed formats a number with that many decimals, for this frame. What rounds to zero has no sign.
func (c *Canvas) Fixed(v float64, decimals int) string {
	start := len(c.scratch)
	c.scratch = strconv.AppendFloat(c.scratch, v, 'f', decimals, 64)
	if text := c.scratch[start:]; text[0] == '-' && !bytes.ContainsAny(text, "123456789") {
		start++
	}
	return c.since(start)
}

// Percent formats a fraction of 1, for this frame: "96.4%".
func (c *Canvas) Percent(fraction float64, decimals int) string {
	return c.Join(c.Fixed(100*fraction, decimals), "%")
}

// Accuracy is Percent rounded down.
func (c *Canvas) Accuracy(fraction float64, decimals int) string {
	return c.Percent(judge.RoundDown(fraction, decimals), decimals)
}

// BPM formats a tempo, for this frame: "126 BPM".
func (c *Canvas) BPM(tempo float64) string { return c.Join(c.Fixed(tempo, 0), " BPM") }

// Millis formats a duration to the millisecond, for this frame: "11 ms".
func (c *Canvas) Millis(d time.Duration) string { return c.Join(c.Fixed(d.Seconds()*1000, 0), " ms") }

// Clock formats minutes and seconds, for this frame: "3:07".
func (c *Canvas) Clock(d time.Duration) string {
	seconds := int(max(d, 0).Round(time.Second) / time.Second)
	return c.Join(c.Int(seconds/60), ":", c.Int(seconds%60/10), c.Int(seconds%10))
}

func (c *Canvas) since(start int) string {
	text := c.scratch[start:]
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// Counted formats a number of things, for this frame: "1 song", "4,000 songs".
func (u *UI) Counted(n int, thing string) string {
	if n == 1 {
		return u.Join("1 ", thing)
	}
	return u.Join(u.Int(n), " ", thing, "s")
}

// SignedMillis is Millis with a plus sign before a positive value.
func (u *UI) SignedMillis(d time.Duration) string {
	if d >= time.Millisecond/2 {
		return u.Join("+", u.Millis(d))
	}
	return u.Millis(d)
}

// Date gives the year only of another year's date: "4 Mar, 19:05" or "4 Mar 2026".
func (u *UI) Date(t time.Time, withTime bool) string {
	year, month, day := t.Date()
	text := u.Join(u.Int(day), " ", month.String()[:3])
	if year != u.Now.Year() {
		text = u.Join(text, " ", u.Fixed(float64(year), 0))
	}
	if withTime {
		return u.Join(text, ", ", u.Int(t.Hour()), ":", u.Int(t.Minute()/10), u.Int(t.Minute()%10))
	}
	return text
}

// TimePlayed formats a length of time in seconds, minutes or hours, for this frame: "25 min".
func (u *UI) TimePlayed(d time.Duration) string {
	switch {
	case d < time.Minute:
		return u.Join(u.Fixed(d.Seconds(), 0), " s")
	case d < 10*time.Hour:
		return u.Join(u.Fixed(d.Minutes(), 0), " min")
	}
	return u.Join(u.Int(int(d.Round(time.Hour)/time.Hour)), " hours")
}
