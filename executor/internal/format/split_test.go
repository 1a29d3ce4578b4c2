package format

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// describe spells splits as "a:0+5 b:0+2,c:0+1".
func describe(splits []Split) string {
	var words []string
	for _, split := range splits {
		var pieces []string
		for _, piece := range split {
			pieces = append(pieces, fmt.Sprintf("%s:%d+%d", piece.File.Path.Base(), piece.Start, piece.Length))
		}
		words = append(words, strings.Join(pieces, ","))
	}
	return strings.Join(words, " ")
}

func filler(n int) string { return strings.Repeat("x", n) }

func TestSplits(t *testing.T) {
	const blockSize = "fs.local.block.size"
	nested := tree{"in/b": "1", "in/a/deep/z": "1", "in/c": "1", "in/_tmp/x": "1", "in/a/.swp": "1"}
	for name, c := range map[string]struct {
		files      tree
		properties []string
		want       string
	}{
		"largest first, then by name": {tree{"in/a": "1", "in/b": "22", "in/c": "1", "in/d": "", "in/_e": "1", "in/.f": "1"}, nil, "b:0+2 a:0+1 c:0+1 d:0+0"},
		"a tenth over is one split":   {tree{"in/a": filler(210)}, []string{blockSize, "100"}, "a:100+110 a:0+100"},
		"more than a tenth is two":    {tree{"in/a": filler(111)}, []string{blockSize, "100"}, "a:0+100 a:100+11"},
		"an exact multiple":           {tree{"in/a": filler(20)}, []string{maxSplitProperty, "10"}, "a:0+10 a:10+10"},
		"minimum beats maximum":       {tree{"in/a": filler(20)}, []string{maxSplitProperty, "1", minSplitProperty, "15"}, "a:0+15 a:15+5"},
		"the new API has no map hint": {tree{"in/a": filler(20)}, []string{mapsProperty, "2"}, "a:0+20"},
		"the old API has no maximum":  {tree{"in/a": filler(20)}, []string{conf.NewAPI, "false", maxSplitProperty, "5"}, "a:0+20"},
		"the old API shares the total": {tree{"in/a": filler(20), "in/b": filler(4)}, []string{conf.NewAPI, "false", mapsProperty, "2"},
			"a:0+12 a:12+8 b:0+4"},
		"only bzip2 splits":     {tree{"in/a.gz": filler(20), "in/b.bz2": filler(20)}, []string{blockSize, "10"}, "a.gz:0+20 b.bz2:0+10 b.bz2:10+10"},
		"recursion":             {nested, []string{recursiveProperty, "true"}, "z:0+1 b:0+1 c:0+1"},
		"ignored folders":       {nested, []string{ignoreFoldersProperty, "true"}, "b:0+1 c:0+1"},
		"globs and repetition":  {nested, []string{conf.InputPaths, "in/c,in/[b-c_]*,in/_tmp/x"}, "c:0+1 b:0+1 c:0+1 x:0+1"},
		"only hidden files":     {tree{"in/_SUCCESS": ""}, nil, ""},
		"n lines":               {tree{"in/a": "1\r\n2\n3\n4\n5", "in/b": ""}, []string{inputClass, newAPI + "input.NLineInputFormat", linesPerMapProperty, "2"}, "a:0+4 a:4+4 a:8+1"},
		"all combined":          {tree{"in/a": "", "in/b": "12", "in/c": "1"}, []string{inputClass, newAPI + "input.CombineTextInputFormat"}, "b:0+2,c:0+1,a:0+0"},
		"combined up to a size": {tree{"in/a": filler(3), "in/b": filler(25)}, []string{inputClass, newAPI + "input.CombineTextInputFormat", maxSplitProperty, "10"}, "b:10+7,b:17+8 a:0+3,b:0+10"},
		"rows":                  {nil, []string{inputClass, teraPackage + "TeraGen$RangeInputFormat", rowsProperty, "10", mapsProperty, "3"}, ".:0+4 .:4+3 .:7+3"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, splits, err := plan(t, c.files, c.properties...); err != nil || describe(splits) != c.want {
				t.Errorf("got %q, %v, want %q", describe(splits), err, c.want)
			}
		})
	}
}

func TestInputsThatAreRefused(t *testing.T) {
	files := tree{"in/a": filler(2 * maxSplits), "in/b.lzo": "", "nest/sub/a": "", "_hidden": "", "a.gz": ""}
	for name, c := range map[string]struct {
		properties []string
		reason     failure.Reason
		words      []string
	}{
		"each missing path":  {[]string{conf.InputPaths, "nowhere,in,no*match"}, failure.InputMissing, []string{"does not exist", "nowhere", "no*match matches 0 files"}},
		"a hidden path":      {[]string{conf.InputPaths, "_hidden"}, failure.InputMissing, []string{"_hidden is hidden"}},
		"no path":            {[]string{conf.InputPaths, ""}, failure.InvalidJob, []string{"no input"}},
		"a nested folder":    {[]string{conf.InputPaths, "nest"}, failure.InvalidJob, []string{"nest/sub", recursiveProperty}},
		"too many splits":    {[]string{maxSplitProperty, "1"}, failure.LimitExceeded, []string{"1000000 splits"}},
		"a size in words":    {[]string{minSplitProperty, "large"}, failure.InvalidJob, []string{minSplitProperty}},
		"an empty delimiter": {[]string{delimiterProperty, ""}, failure.InvalidJob, []string{delimiterProperty}},
		"another format":     {[]string{inputClass, "com.example.Avro"}, failure.NeedsJava, []string{"com.example.Avro"}},
		"a path filter":      {[]string{pathFilterProperty, "com.example.Filter"}, failure.NeedsJava, []string{"com.example.Filter"}},
		"another codec":      {[]string{codecsProperty, "com.example.Codec"}, failure.NeedsJava, []string{"com.example.Codec"}},
		"an LZO file":        {[]string{codecsProperty, "com.hadoop.compression.lzo.LzopCodec"}, failure.NeedsJava, []string{"LzopCodec"}},
		"n compressed lines": {[]string{conf.InputPaths, "a.gz", inputClass, newAPI + "input.NLineInputFormat"}, failure.Unsupported, []string{"a.gz"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := plan(t, files, c.properties...)
			wantFailure(t, err, c.reason, c.words...)
		})
	}
}

func TestListingLZOCodecsIsHarmlessWithoutLZOFiles(t *testing.T) {
	if _, _, err := plan(t, tree{"in": ""}, codecsProperty, "org.apache.hadoop.io.compress.GzipCodec,\n  com.hadoop.compression.lzo.LzoCodec,"); err != nil {
		t.Error(err)
	}
}

// endlessTree is a store in which every folder holds many files and another folder.
type endlessTree struct{ storage.FS }

func (endlessTree) List(_ context.Context, dir storage.Path) ([]storage.Info, error) {
	return append(slices.Repeat([]storage.Info{{Path: dir.Join("file")}}, maxFiles/2), storage.Info{Path: dir.Join("more"), IsDir: true}), nil
}

func TestListingStopsAtTheLimit(t *testing.T) {
	l := lister{fs: endlessTree{}, recursive: true}
	wantFailure(t, l.addFolder(t.Context(), storage.Path{Name: "/"}), failure.LimitExceeded, "1000000 files")
}

func TestTeraSortSamplesInItsSchedulersOrder(t *testing.T) {
	input, splits, err := plan(t, tree{"in/a": "", "in/b": filler(6)}, inputClass, teraPackage+"TeraInputFormat", maxSplitProperty, "1")
	SortForSampling(input, splits)
	if want := "b:0+1 b:1+1 b:2+1 b:3+1 b:5+1 b:4+1 a:0+0"; err != nil || describe(splits) != want {
		t.Errorf("got %q, %v", describe(splits), err)
	}
}

func TestInputIsReadOnceWhenItsFilesTogetherPassTheCacheLimit(t *testing.T) {
	for size, want := range map[int]bool{cacheLimit - 1: false, cacheLimit: true} {
		_, splits, err := plan(t, tree{"in/a": strings.Repeat("x", size), "in/b": "x"})
		if err != nil || len(splits) == 0 {
			t.Fatal(splits, err)
		}
		for _, piece := range slices.Concat(splits...) {
			if piece.File.ReadOnce != want {
				t.Errorf("of %d bytes in all, %s is read once: %v", size+1, piece.File.Path, !want)
			}
		}
	}
}
