package take

// CheckFile returns the reason that a take's file cannot be read, or nil if it can.
func CheckFile(file []byte) error { return takeFormat.Read(file, new(Take).layout) }

// CheckSegment is CheckFile for a segment of a take that was never finished.
func CheckSegment(file []byte) error {
	s := segment{take: new(Take)}
	return segmentFormat.Read(file, s.layout)
}
