package controllers

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestAPassingWarningDoesNotHideALastingOne(t *testing.T) {
	seen := func(message string, first, last int64) corev1.Event {
		return corev1.Event{Message: message, FirstTimestamp: metav1.Unix(first, 0), LastTimestamp: metav1.Unix(last, 0)}
	}
	for want, warnings := range map[string][]corev1.Event{
		"":                     nil,
		"the only one":         {seen("the only one", 3, 3)},
		"outlasts a later one": {seen("outlasts a later one", 0, 8), seen("timed out", 1, 2)},
		"outlasts its twin":    {seen("timed out", 0, 0), seen("outlasts its twin", 0, 4)},
		"follows a cure":       {seen("cured", 0, 64), seen("follows a cure", 70, 70)},
		"repeats in turns":     {seen("older", 0, 32), seen("repeats in turns", 1, 16)},
	} {
		if got := lastingWarning(warnings).message; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
