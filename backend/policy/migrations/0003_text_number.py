from django.db import migrations, models


def assume_the_last_edit_was_of_text(apps, schema_editor):
    versions = apps.get_model("policy", "PolicyVersion").objects.using(schema_editor.connection.alias)
    versions.update(text_number=models.F("number"))


class Migration(migrations.Migration):
    dependencies = [("policy", "0002_ratings_and_notices")]

    operations = [
        migrations.AddField(
            model_name="policyversion",
            name="text_number",
            field=models.BigIntegerField(default=0, help_text="What `number` became when they last changed."),
        ),
        migrations.RunPython(assume_the_last_edit_was_of_text, migrations.RunPython.noop),
    ]
