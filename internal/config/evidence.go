package config

// Evidence adds to what the evidence rules look for.
type Evidence struct {
	PrivateHosts []string `yaml:"private_hosts"`
}
