// Command web builds the browser game, as a zip for itch.io or to serve on this computer.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
)

func main() {
	output := flag.String("o", "", "write the zip to this `file`")
	address := flag.String("serve", "", "serve the game at this `address`, such as localhost:8080")
	flag.Parse()
	if (*output == "") == (*address == "") {
		flag.Usage()
		os.Exit(2)
	}
	log.SetFlags(0)
	s, err := build()
	if err == nil && *output != "" {
		err = write(s, *output)
	} else if err == nil {
		err = serve(s, *address)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(s site, name string) error {
	archive, err := s.zipped()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(name, archive, 0o644); err != nil {
		return err
	}
	fmt.Printf("%s: %.2f MB, of which %.2f MB load before the menu\n",
		name, float64(len(archive))/1e6, float64(s.beforeMenu())/1e6)
	return nil
}

func serve(s site, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	fmt.Printf("Play at http://%s/ and stop with Ctrl+C\n", address)
	return http.Serve(listener, s.handler())
}
