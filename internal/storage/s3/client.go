package s3

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/logging"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
)

// idleConnections is enough for every task of a large pod to keep its own.
const idleConnections = 64

// request makes a call that may be repeated, until the store answers or the wait is over.
func request[T any](ctx context.Context, s *Store, verb string, path storage.Path, call func(*awss3.Client) (T, error)) (T, error) {
	var answer T
	err := s.waiter.Do(ctx, func() error {
		client, err := s.connect(ctx)
		if err != nil {
			return explain(ctx, verb, path, err)
		}
		answer, err = call(client)
		if cache, ok := client.Options().Credentials.(*aws.CredentialsCache); ok && mayHaveExpired(err) {
			cache.Invalidate()
			answer, err = call(client)
		}
		if region := redirectedTo(err); region != "" && region != client.Options().Region {
			answer, err = call(s.moveTo(region))
		}
		return explain(ctx, verb, path, err)
	})
	return answer, err
}

// send is request for a call whose input has no body, and so can be sent again as it is.
func send[In, Out any](ctx context.Context, s *Store, verb string, path storage.Path,
	method func(*awss3.Client, context.Context, In, ...func(*awss3.Options)) (Out, error), input In,
) (Out, error) {
	return request(ctx, s, verb, path, func(client *awss3.Client) (Out, error) { return method(client, ctx, input) })
}

func (s *Store) connect(ctx context.Context) (*awss3.Client, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.client != nil {
		return s.client, nil
	}
	shared, err := config.LoadDefaultConfig(ctx, s.loadOptions()...)
	if err != nil {
		return nil, failure.New(failure.InvalidJob, "read the AWS settings: %v", err)
	}
	if !s.anonymous {
		if _, err := shared.Credentials.Retrieve(ctx); err != nil {
			return nil, s.explainCredentials(err)
		}
	}
	s.client = awss3.NewFromConfig(shared, func(o *awss3.Options) {
		if s.endpoint != "" {
			o.BaseEndpoint = &s.endpoint
		}
		o.UsePathStyle = s.pathStyle
		if s.fips {
			o.EndpointOptions.UseFIPSEndpoint = aws.FIPSEndpointStateEnabled
		}
		if s.requesterPays {
			o.APIOptions = append(o.APIOptions, smithyhttp.SetHeaderValue("X-Amz-Request-Payer", "requester"))
		}
		// The waiter retries, with a limit in time and a state that people can see.
		o.Retryer = aws.NopRetryer{}
		// Many stores reject the newer checksums. Uploads carry Content-MD5.
		o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
		o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
	})
	return s.client, nil
}

func (s *Store) loadOptions() []func(*config.LoadOptions) error {
	options := []func(*config.LoadOptions) error{
		config.WithRegion(s.region),
		config.WithDefaultRegion("us-east-1"),
		config.WithLogger(logging.Nop{}),
		// The mode "auto" would ask the instance metadata service where it runs.
		config.WithDefaultsMode(aws.DefaultsModeLegacy),
		config.WithHTTPClient(awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) {
			t.DialContext, t.MaxIdleConnsPerHost = s.dialer.DialContext, idleConnections
			if s.proxy != nil {
				t.Proxy = s.proxyFor
			}
		})),
	}
	if !s.instanceMetadata {
		options = append(options, config.WithEC2IMDSClientEnableState(imds.ClientDisabled))
	}
	switch {
	case s.anonymous:
		options = append(options, config.WithCredentialsProvider(aws.AnonymousCredentials{}))
	case s.accessKey != "":
		options = append(options,
			config.WithCredentialsProvider(credentials.NewStaticCredentialsProvider(s.accessKey, s.secretKey, s.sessionToken)))
	}
	return options
}

// proxyFor bypasses the proxy for link-local addresses. Through a proxy, the metadata service would return the proxy's credentials.
func (s *Store) proxyFor(r *http.Request) (*url.URL, error) {
	if net.ParseIP(r.URL.Hostname()).IsLinkLocalUnicast() {
		return nil, nil
	}
	return s.proxy, nil
}

func (s *Store) explainCredentials(err error) error {
	if classified := classify(err); outage.Is(classified) && !s.instanceMetadata {
		return fmt.Errorf("get credentials: %w", classified)
	}
	return failure.New(failure.LoginRefused, "no credentials: set fs.s3a.access.key and fs.s3a.secret.key, AWS's variables, "+
		"web identity or lifeboat.s3.instance.metadata=true (%v)", err)
}

// moveTo follows a bucket to its region.
func (s *Store) moveTo(region string) *awss3.Client {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.client = awss3.New(s.client.Options(), func(o *awss3.Options) { o.Region = region })
	return s.client
}
