//go:build !linux

package shell

func lowerRasterizerPriority() {}
