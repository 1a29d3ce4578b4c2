package cli

import (
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/lifeboat-mr/lifeboat/controllers"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

func operatorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "operator --executor-image IMAGE",
		Short: "Run the controllers for jobs, classes and schedules",
		Long: `Run the controllers for jobs, classes and schedules, in a cluster or from a kubeconfig.
The cluster needs the CRDs: kubectl apply -k config/crd`,
		Example: "  lifeboat operator --executor-image lifeboat:dev --hadoop-image lifeboat-hadoop:dev",
		Args:    cobra.NoArgs,
	}
	var options controllers.Options
	rules, overrides := clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{}
	flags := cmd.Flags()
	flags.StringVar(&options.ExecutorImage, "executor-image", "", "the lifeboat image (required)")
	flags.StringVar(&options.HadoopImage, "hadoop-image", "", "the image for jars and streaming jobs (default: the executor image)")
	flags.StringVarP(&options.Namespace, "namespace", "n", "", "serve only this namespace (default: all)")
	flags.StringVar(&options.LeaseNamespace, "lease-namespace", "", "elect a leader by a lease in this namespace (default: no election)")
	flags.StringVar(&options.MetricsAddress, "metrics-address", "", "serve /metrics at this address, such as :8080")
	flags.StringVar(&options.HealthAddress, "health-address", "", "serve /healthz and /readyz at this address, such as :8081")
	flags.BoolVar(&options.ClusterAssignsUser, "cluster-assigns-user", false, "give pods no default user or group, as OpenShift requires")
	flags.StringVar(&rules.ExplicitPath, clientcmd.RecommendedConfigPathFlag, "", "the kubeconfig file to use")
	flags.StringVar(&overrides.CurrentContext, clientcmd.FlagContext, "", "the kubeconfig context to use")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if options.ExecutorImage == "" {
			return failure.New(failure.InvalidJob, "--executor-image is required, such as lifeboat:dev")
		}
		// The heap is mostly a cache that lives long, and by default Go would let it double between collections.
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(25)
		}
		log := logr.FromSlogHandler(slog.NewTextHandler(os.Stderr, nil))
		ctrllog.SetLogger(log)
		klog.SetLogger(log)
		config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
		if err != nil {
			return err
		}
		options.ProxyProgress = os.Getenv("KUBERNETES_SERVICE_HOST") == ""
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGINT, syscall.SIGTERM)
		defer stop()
		return controllers.Run(ctx, config, options)
	}
	return cmd
}
