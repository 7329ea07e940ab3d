"""What running as a service takes: logs, command registration and monitoring."""
