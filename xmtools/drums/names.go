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
	// Specific reports that the name also says which sort: an open or a closed hi-hat, a crash or a ride.
	Specific bool
	Trust    Trust
}

// Trust is how far a name can be trusted.
type Trust uint8

// The degrees of trust.
const (
	// Uninformative names say nothing, or are a line of a message.
	Uninformative Trust = iota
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
	{
		Perc,
		"conga bongo shaker tambo tamburin cowbell woodblock agogo maraca cabasa timbale guiro castanet",
		"clave claves tamb tabla",
		"",
	},
	{
		Melodic,
		"piano string guitar flute chord trumpet violin choir rhodes marimba arpeggio bassline melod oboe whistle celest",
		"bass lead pad arp organ brass synth sax horn harp pluck bell bells major minor wind riff vibes koto sitar cello",
		"bass lead organ",
	},
	// Speech and effects stay in the backing, as tunes do.
	{
		Melodic,
		"scratch laser orchhit orchestr siren explosion",
		"vocal vocals voc voice vox speech yeah fx sfx effect sweep stab orch",
		"",
	},
}

const (
	// qualifiers describe a sound, or come from its file's name.
	qualifiers = "wav smp sam iff raw pat aif xi st tr gm drum drums dr perc open opn op closed close clsd cl pedal half " +
		"hi high mid low lo floor short long soft hard big small deep fat dry wet tight main chip noise sine synth " +
		"acoustic electric electronic standard power dance techno house rock hand reverb bit cymbal bell edge bass"
	// messageWords marks a line of a message.
	messageWords = "the to by of and for is in it you your my me we this that with at on all if are was not out from " +
		"greets greetings greetz thanks thx hello www com http mail ass butt"
)

func lists(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// ReadNames returns the name to show for a sample of an instrument, and what its names say of it.
// The name of an instrument with several samples is weak evidence for any one of them.
func ReadNames(instrument *timeline.Instrument, sample int) (string, Clue) {
	own := &instrument.Samples[sample]
	outer, inner := reading(instrument.Name), reading(own.Name)
	name := cmp.Or(outer.name, inner.name)
	if sounding(instrument) > 1 {
		name = cmp.Or(inner.name, outer.name)
		outer.Trust = min(outer.Trust, Loose)
	}
	outer.name = name
	best := outer.or(inner).or(reading(own.FileName))
	return best.name, best.Clue
}

// namedClue is a name with what it says.
type namedClue struct {
	name string
	Clue
}

func reading(name string) namedClue { return namedClue{strings.TrimSpace(name), readName(name)} }

// or returns the stronger of two clues, or else the first. Plain names that disagree are both in doubt.
func (c namedClue) or(other namedClue) namedClue {
	switch {
	case other.Trust > c.Trust, c.name == "":
		return other
	case other.Trust == Plain && other.Role.Class() != c.Role.Class():
		c.Trust = Loose
	}
	return c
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
	message := slices.ContainsFunc(words, func(w string) bool { return lists(messageWords, w) })
	unknown := 0
	for _, w := range words {
		if len(w) > 1 && !lists(qualifiers, w) {
			unknown++
		}
	}
	var best Clue
	for _, entry := range vocabulary {
		trust := Uninformative
		for stem := range strings.FieldsSeq(entry.stems) {
			if spells(words, joined, stem) {
				trust = Plain
			}
		}
		for _, w := range words {
			switch known := lists(entry.words, w); {
			case known && (unknown == 0 || unknown == 1 && !lists(qualifiers, w)):
				trust = Plain
			case known && unknown <= 3, endsIn(w, entry.endings):
				trust = max(trust, Loose)
			}
		}
		if message && trust > Uninformative {
			trust--
		}
		if entry.role == Melodic && (strings.Contains(joined, "drum") || strings.Contains(name, "assD")) {
			continue
		}
		// A drum's word outranks a melodic one, as in "bass kick" or "synth tom".
		if trust > best.Trust && (entry.role != Melodic || best.Trust == Uninformative) {
			best = Clue{Role: entry.role, Trust: trust}
		}
	}
	if best.Role.Kit() && misleading(best.Role, words, joined) {
		best.Trust = Loose
	}
	return specify(best, words, joined)
}

// misleading reports whether a drum's name also says that it is reversed, or mixed with
// a weightier sound, as in "bd+hihat".
func misleading(role Role, words []string, joined string) bool {
	has := func(stems string) bool {
		return slices.ContainsFunc(strings.Fields(stems), func(stem string) bool { return strings.Contains(joined, stem) })
	}
	reversed := func(w string) bool { return strings.HasPrefix(w, "rev") && !strings.HasPrefix(w, "reverb") }
	if has("revers") || slices.ContainsFunc(words, reversed) {
		return true
	}
	return role != Kick && (has("kick bass base") || slices.Contains(words, "bd"))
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

// specify tells open hi-hats from closed and rides from crashes, where the name does.
func specify(clue Clue, words []string, joined string) Clue {
	says := func(stem, list string) bool {
		return strings.Contains(joined, stem) || slices.ContainsFunc(words, func(w string) bool { return lists(list, w) })
	}
	switch {
	case clue.Role == HiHat && says("open", "o op opn oh ohh hho ohat ophh ophihat hihatop"):
		clue.Role, clue.Specific = OpenHat, true
	case clue.Role == HiHat:
		clue.Specific = says("clos", "c cl clsd ch chh hhc clhh pedal")
	case clue.Role == Ride, clue.Role == Crash && strings.Contains(joined, "ride"):
		clue.Role, clue.Specific = Ride, true
	case clue.Role == Crash:
		clue.Specific = says("crash", "crsh splash china")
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
