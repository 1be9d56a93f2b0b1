return require("kyverno").deleting_policy()
