// Command api checks the files of a folder one call at a time, as a program that
// embeds smokegate would, and prints the names of those that do not pass.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path"

	"github.com/smokegate/smokegate/harness"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: api FOLDER")
	}
	project, err := harness.Open(harness.Options{})
	if err != nil {
		log.Fatal(err)
	}
	entries, err := os.ReadDir(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range entries {
		name := path.Join(os.Args[1], entry.Name())
		data, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		if project.CheckDocument(context.Background(), name, data, harness.Public).Status != harness.Passed {
			fmt.Println(name)
		}
	}
}
