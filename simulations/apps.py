from django.apps import AppConfig


class SimulationsConfig(AppConfig):
    name = "simulations"

    def ready(self) -> None:
        from simulations.jobs.queue import train_for_tables
        from variants.trained_bots import training_wanted

        training_wanted.connect(train_for_tables)
