package notation

import (
	"slices"
	"strconv"

	"drumhero/game/chart"
	"drumhero/internal/series"
)

// Prompt is what is written under one step of a bar for a pupil: how it is counted, and which hands play it.
type Prompt struct {
	// X is the middle of the step's heads.
	X float32
	// Count is a beat's number or a syllable. It is empty for a step that is too fine to count.
	Count string
	// Struck reports that the step has a note.
	Struck bool
	// Hands holds the sticking of the step's highest note, and then that of the one below it.
	Hands [2]chart.Hand
}

// syllables count the steps that follow a beat's number, by how many the beat has.
var syllables = map[int][]string{
	2: {"&"},
	3: {"trip", "let"},
	4: {"e", "&", "a"},
	6: {"", "trip", "", "let", ""},
	8: {"", "e", "", "&", "", "a", ""},
}

// Prompts returns one for each step of a bar, whose beats lie as they do for Engrave.
func (b Bar) Prompts(x []float32) (prompts []Prompt) {
	number := 0
	for i, beat := range b.Beats {
		counts := beat.Eighths * b.Unit / 8
		steps := len(beat.Slots) * counts / series.GCD(len(beat.Slots), counts)
		stepsInCount, stepsInSlot := steps/counts, steps/len(beat.Slots)
		for step := range steps {
			prompt := Prompt{X: x[i] + (x[i+1]-x[i])*float32(step)/float32(steps)}
			if step%stepsInCount == 0 {
				number++
				prompt.Count = strconv.Itoa(number)
			} else if syllables[stepsInCount] != nil {
				prompt.Count = syllables[stepsInCount][step%stepsInCount-1]
			}
			if step%stepsInSlot == 0 {
				chord := beat.Slots[step/stepsInSlot]
				prompt.Struck, prompt.Hands = len(chord) > 0, chord.hands()
			}
			prompts = append(prompts, prompt)
		}
	}
	return prompts
}

// hands returns a chord's sticking, from the top down.
func (c Chord) hands() (hands [2]chart.Hand) {
	found := 0
	for _, note := range slices.Backward(c) {
		if note.Hand != chart.EitherHand && found < len(hands) {
			hands[found] = note.Hand
			found++
		}
	}
	return hands
}

// StickingRows returns how many rows of letters some bars need: none, one, or two where both hands play at once.
func StickingRows(bars ...Bar) (rows int) {
	for _, bar := range bars {
		for _, beat := range bar.Beats {
			for _, chord := range beat.Slots {
				for row, hand := range chord.hands() {
					if hand != chart.EitherHand {
						rows = max(rows, row+1)
					}
				}
			}
		}
	}
	return rows
}

// PromptsTop returns where the prompts of some bars start, in spaces from the top line.
// That is under the feet's stems and tuplets.
func PromptsTop(bars ...Bar) float32 {
	const underStems, underTuplets = lowerTip + 0.4, lowerTip + 2
	for _, bar := range bars {
		if slices.ContainsFunc(bar.Beats, func(b Beat) bool { return b.figure(feet).tuplet != 0 }) {
			return underTuplets
		}
	}
	return underStems
}

// Places returns where a bar's beats start, from a left edge, and then where it ends. Each has its Room times stretch.
func (b Bar) Places(left, stretch float32) []float32 {
	x := []float32{left}
	for i, beat := range b.Beats {
		x = append(x, x[i]+beat.Room()*stretch)
	}
	return x
}
