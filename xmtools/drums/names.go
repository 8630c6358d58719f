package drums

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"drumhero/xmtools/timeline"
)

// Clue is what a name says of a sound.
type Clue struct {
	Role Role
	// Sort reports that the name also says which sort: an open or a closed hi-hat, a crash or a ride.
	Sort     bool
	Strength Strength
}

// Strength is how far a name can be trusted.
type Strength uint8

// The strengths.
const (
	// Silent names say nothing, or are a line of a message.
	Silent Strength = iota
	// Loose names hold a word that may mean something else, as in "night ride".
	Loose
	// Plain names are a sound's name and no more.
	Plain
)

// vocabulary lists the words for each role. Where a name has several, the earliest entry that is
// surest wins, so that "bass drum" is no bass and "hat loop" no hi-hat.
var vocabulary = [...]struct {
	role Role
	// stems count anywhere, even across spaces; words only on their own; endings at the end of a word.
	stems, words, endings string
}{
	{Loop, "drumloop breakbeat drloop beatloop percloop hatloop drumbreak", "break amen", ""},
	{Kick, "bassdr basedr basdr bdrum kickdr", "kick kik kck bd bdr bassd", "kick bd"},
	{Snare, "snare handclap rimshot sidestick", "sd sn snr snar sdrum clap claps clp rim", "clap claps"},
	{HiHat, "hihat highhat hhat openhat closedhat closehat hihhat", "hat hats hh hhc hho chh ohh ohat clhh ophh", "hh"},
	{Crash, "cymb", "crash crsh splash china cym", "crash"},
	{Ride, "", "ride", ""},
	{Tom, "tomtom floortom tomdrum", "tom toms hitom lotom lowtom midtom hightom etom electom dxtom syntom synthtom", ""},
	{Perc, "conga bongo shaker tambo tamburin cowbell woodblock agogo maraca cabasa timbale guiro castanet", "clave claves tamb tabla", ""},
	{
		Melodic, "piano string guitar flute chord trumpet violin choir rhodes marimba arpeggio bassline melod",
		"bass lead pad arp organ brass synth sax horn harp pluck vocal voice vox speech bell bells major minor wind", "bass lead organ",
	},
}

const (
	// qualifiers describe a sound, or come from its file's name.
	qualifiers = "wav smp sam iff raw pat aif xi st tr gm drum drums dr perc open opn op closed close clsd cl pedal half " +
		"hi high mid low lo floor short long soft hard big small deep fat dry wet tight main chip noise sine synth " +
		"acoustic electric electronic standard power dance techno house rock hand reverb bit cymbal bell edge bass"
	// chatter marks a line of a message.
	chatter = "the to by of and for is in it you your my me we this that with at on all if are was not out from greets " +
		"greetings greetz thanks thx hello www com http mail ass butt"
)

func lists(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// ReadNames returns the name to show for a sample of an instrument, and what its names say of it.
// The name of an instrument with several samples is weak evidence for any one of them.
func ReadNames(instrument *timeline.Instrument, sample int) (string, Clue) {
	outer, inner := strings.TrimSpace(instrument.Name), strings.TrimSpace(instrument.Samples[sample].Name)
	outerClue, innerClue := readName(outer), readName(inner)
	name := cmp.Or(outer, inner)
	if sounding(instrument) > 1 {
		name = cmp.Or(inner, outer)
		outerClue.Strength = min(outerClue.Strength, Loose)
	}
	switch {
	case innerClue.Strength > outerClue.Strength:
		return inner, innerClue
	case innerClue.Strength == Plain && innerClue.Role.Class() != outerClue.Role.Class():
		outerClue.Strength = Loose
	}
	return name, outerClue
}

func sounding(instrument *timeline.Instrument) int {
	n := 0
	for i := range instrument.Samples {
		n += min(1, len(instrument.Samples[i].PCM))
	}
	return n
}

func readName(name string) Clue {
	words := splitWords(name)
	joined := strings.Join(words, "")
	message := slices.ContainsFunc(words, func(w string) bool { return lists(chatter, w) })
	unknown := 0
	for _, w := range words {
		if len(w) > 1 && !lists(qualifiers, w) {
			unknown++
		}
	}
	var best Clue
	for _, entry := range vocabulary {
		strength := Silent
		for stem := range strings.FieldsSeq(entry.stems) {
			if spells(words, joined, stem) {
				strength = Plain
			}
		}
		for _, w := range words {
			switch known := lists(entry.words, w); {
			case known && (unknown == 0 || unknown == 1 && !lists(qualifiers, w)):
				strength = Plain
			case known && unknown <= 3, endsIn(w, entry.endings):
				strength = max(strength, Loose)
			}
		}
		if message && strength > Silent {
			strength--
		}
		if entry.role == Melodic && (strings.Contains(joined, "drum") || strings.Contains(name, "assD")) {
			continue
		}
		// A drum's word outranks a melodic one, as in "bass kick" or "synth tom".
		if strength > best.Strength && (entry.role != Melodic || best.Strength == Silent) {
			best = Clue{Role: entry.role, Strength: strength}
		}
	}
	return sorted(best, words, joined)
}

// spells reports whether a stem lies within one word, or runs on from the start of a word.
// So "hi hat" spells hihat, but "oh hatred" does not spell hhat.
func spells(words []string, joined, stem string) bool {
	for _, w := range words {
		if strings.Contains(w, stem) || strings.HasPrefix(joined, stem) {
			return true
		}
		joined = joined[len(w):]
	}
	return false
}

func endsIn(word, endings string) bool {
	return slices.ContainsFunc(strings.Fields(endings), func(e string) bool { return strings.HasSuffix(word, e) })
}

// sorted tells open hi-hats from closed and rides from crashes, where the name does.
func sorted(clue Clue, words []string, joined string) Clue {
	says := func(stem, list string) bool {
		return strings.Contains(joined, stem) || slices.ContainsFunc(words, func(w string) bool { return lists(list, w) })
	}
	switch {
	case clue.Role == HiHat && says("open", "o op opn oh ohh hho ohat ophh ophihat hihatop"):
		clue.Role, clue.Sort = OpenHat, true
	case clue.Role == HiHat:
		clue.Sort = says("clos", "c cl clsd ch chh hhc clhh pedal")
	case clue.Role == Ride, clue.Role == Crash && strings.Contains(joined, "ride"):
		clue.Role, clue.Sort = Ride, true
	case clue.Role == Crash:
		clue.Sort = says("crash", "crsh splash china")
	}
	return clue
}

// splitWords returns a name's runs of letters in lower case, split also where a capital follows a small letter.
func splitWords(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
