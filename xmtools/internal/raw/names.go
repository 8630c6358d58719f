package raw

import "bytes"

// PatternNames returns the names that OpenMPT gives to patterns, if its chunk for them is somewhere in a block.
func PatternNames(b Block) (names []string) {
	const nameSize, mostPatterns = 32, 256
	_, chunk, _ := bytes.Cut(b, []byte("PNAM"))
	size := Block(chunk).Size(0)
	if size%nameSize != 0 {
		return nil
	}
	for table := Block(chunk).Part(4, min(size, nameSize*mostPatterns)); len(table) > 0; {
		names = append(names, table.Take(nameSize).Name(0, nameSize))
	}
	return names
}
