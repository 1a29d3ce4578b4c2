package conf

import "encoding/xml"

// A Property is one entry of a configuration file.
type Property struct {
	Name  string `xml:"name"`
	Value string `xml:"value"`
	Final bool   `xml:"final,omitempty"`
}

// Marshal spells properties as a configuration file.
func Marshal(properties []Property) []byte {
	text, _ := xml.MarshalIndent(struct { // Strings always encode.
		XMLName    xml.Name   `xml:"configuration"`
		Properties []Property `xml:"property"`
	}{Properties: properties}, "", "  ")
	return append(text, '\n')
}
