package main

import (
	"bufio"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// A digest stands for an output folder.
type digest struct {
	// parts changes with the name, the bytes or the order of any part.
	parts uint32
	// records is the same however the records are ordered or divided among parts.
	records uint64
}

// digestOf reads lines, or records of recordSize if that is above 0.
func digestOf(dir string, recordSize int) (d digest) {
	table := crc32.MakeTable(crc32.Castagnoli)
	for _, name := range must(filepath.Glob(filepath.Join(dir, "part-*"))) {
		d.parts = crc32.Update(d.parts, table, []byte(strings.TrimPrefix(name, dir)))
		file := must(os.Open(name))
		reader, fixed := bufio.NewReaderSize(file, 1<<20), make([]byte, recordSize)
		for {
			record, err := fixed, error(nil)
			if recordSize > 0 {
				_, err = io.ReadFull(reader, fixed)
			} else {
				record, err = reader.ReadSlice('\n')
			}
			if err == io.EOF {
				break
			}
			check(err)
			d.parts = crc32.Update(d.parts, table, record)
			d.records += uint64(crc32.Checksum(record, table))
		}
		check(file.Close())
	}
	return d
}
