"""The messages of kubelets, the scheduler and admission, parsed into values."""
