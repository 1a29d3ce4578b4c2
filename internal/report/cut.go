package report

import (
	"bytes"
	"encoding/json"
)

// DecodeStart is Decode for a termination message, which may have lost its end: the
// kubelet shares 12 KiB among all of a pod's containers. It keeps the fields that are whole.
func DecodeStart(data []byte) (Report, error) {
	if json.Valid(data) {
		return Decode(data)
	}
	fields, decoder := map[string]any{"truncated": true}, json.NewDecoder(bytes.NewReader(data))
	for _, err := decoder.Token(); err == nil; {
		var value json.RawMessage
		token, _ := decoder.Token()
		name, _ := token.(string)
		if err = decoder.Decode(&value); err == nil {
			fields[name] = value
		}
	}
	// The run's id comes after workBegun. Without it, a missing workBegun proves nothing.
	if fields["run"] == nil {
		fields["workBegun"] = true
	}
	whole, _ := json.Marshal(fields) // Each value was just decoded.
	return Decode(whole)
}
