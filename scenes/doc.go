// Package scenes is the game's window: it joins the groups of screens in the packages below it.
//
// Package shell is what every screen stands on, and package ui is what each is drawn with. The groups
// import each other in one direction only:
//
//	today     -> play, pick          the list for today, and set lists
//	songs     -> play, jam, pick     the library, the lessons, and what is done with one song
//	jam       -> play, pick          free play and the looper
//	jukebox   -> play, pick          songs one after another, on a stage
//	progress  -> play                the history of takes
//	settings  -> kitsetup, pick
//	play      -> bareditor, pick     a round, its pause menu, its results, and practice
//	bareditor -> pick                fixing a bar, and writing an exercise
//	kitsetup, pick                   setting up devices; choosing a song, a file or a folder
//
// To add a main screen, list its Tab in run.go.
package scenes
