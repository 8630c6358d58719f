//go:build !linux && !windows && !darwin

package keyboard

import "errors"

func listen(func(Event), <-chan struct{}) error { return errors.ErrUnsupported }
