from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("glossary", "0005_unindexed_revision"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="termpair",
            index=models.Index(fields=["rendering", "entry"], name="by_rendering"),
        ),
    ]
