from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="moved",
            field=models.DateTimeField(
                help_text="When it last began, or a job of it ended.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="spent",
            field=models.DecimalField(decimal_places=8, default=0, max_digits=20),
        ),
    ]
