package config

import (
	"fmt"
	"os"
	"regexp"
)

// fromEnvironment matches a secret that is, as a whole, the name of a variable: ${NAME}.
var fromEnvironment = regexp.MustCompile(`^\$\{(\w+)\}$`)

// The secret goes into the game's ini, where other characters have meanings of their own.
var validBridgeSecret = regexp.MustCompile(`^[\w.+/=-]+$`)

// WithSecrets returns the server with ${NAME} in its password and secret read from the environment.
// Load does not expand them, so that commands which need no secret work without the variables.
func (s Server) WithSecrets() (Server, error) {
	for key, secret := range map[string]*string{"webadmin_password": &s.WebAdminPassword, "bridge_secret": &s.BridgeSecret, "log_password": &s.LogPassword} {
		if err := expand(key, secret); err != nil {
			return Server{}, fmt.Errorf("server %q: %w", s.Name, err)
		}
	}
	if s.BridgeListen != "" && !validBridgeSecret.MatchString(s.BridgeSecret) {
		return Server{}, fmt.Errorf("server %q: bridge_secret may hold only letters, digits and . + / = _ -", s.Name)
	}
	return s, nil
}

func expand(key string, secret *string) error {
	if name := fromEnvironment.FindStringSubmatch(*secret); name != nil {
		if *secret = os.Getenv(name[1]); *secret == "" {
			return fmt.Errorf("%s comes from the environment variable %s, which is not set", key, name[1])
		}
	}
	return nil
}
