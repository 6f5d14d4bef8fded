package metrics

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

func TestCountersOutliveTheDatabase(t *testing.T) {
	m := New(func(context.Context) (int, int, error) { return 0, 0, errors.New("away") })
	m.Picture(true)
	m.Picture(false)
	for _, status := range []int{0, 200, 404, 429, 429, 503} {
		resp, err := m.Transport("slack", promhttp.RoundTripperFunc(func(*http.Request) (*http.Response, error) {
			if status == 0 {
				return nil, errors.New("unreachable")
			}
			return &http.Response{StatusCode: status, Body: http.NoBody}, nil
		})).RoundTrip(new(http.Request))
		if err == nil {
			resp.Body.Close()
		}
	}
	page := httptest.NewRecorder()
	m.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	var got strings.Builder
	for line := range strings.Lines(page.Body.String()) {
		if strings.HasPrefix(line, "hitormiss_") {
			got.WriteString(line)
		}
	}
	const want = `hitormiss_pictures_total{outcome="drawn"} 1
hitormiss_pictures_total{outcome="dropped"} 1
hitormiss_platform_errors_total{kind="429",platform="slack"} 2
hitormiss_platform_errors_total{kind="4xx",platform="slack"} 1
hitormiss_platform_errors_total{kind="5xx",platform="slack"} 1
hitormiss_platform_errors_total{kind="network",platform="slack"} 1
`
	if got.String() != want {
		t.Errorf("got:\n%swant:\n%s", &got, want)
	}
}
