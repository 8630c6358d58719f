// Package shell is what every screen stands on: the window, the stack of screens, the routing of
// inputs, slow work, and the services that screens share. It knows no screen by name.
//
// A [Screen] is a struct with one method, which the [App] calls each frame to lay out widgets from
// package ui and act on what they report. Screens are stacked with Push, Pop and Replace, over the
// main screens that [Config] lists. A screen reads state and draws it: rules belong under game/.
//
// Screens run on the game's goroutine and must not block it: [Work] does slow things elsewhere.
// Pads steer the menus, except in a frame in which a screen calls [App.Capture].
//
// Package shelltest runs screens with no window.
package shell
