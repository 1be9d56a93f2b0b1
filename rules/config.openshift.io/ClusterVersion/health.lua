return require("openshift")()
