from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_accounts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="botprofile",
            name="level",
            field=models.CharField(
                choices=[
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("perfect", "Perfect"),
                ],
                max_length=8,
                primary_key=True,
                serialize=False,
                verbose_name="level",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="bot_level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("perfect", "Perfect"),
                ],
                max_length=8,
            ),
        ),
    ]
