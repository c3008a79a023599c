"""The theme ships no translations. Naming its strings here keeps them in our catalogues."""

from django.utils.translation import gettext_noop

gettext_noop("Welcome back to")
gettext_noop("Return to site")
gettext_noop("Light")
gettext_noop("Dark")
gettext_noop("System")
gettext_noop("Filters")
gettext_noop("Reset filters")
gettext_noop("No results found")
gettext_noop("This page yielded into no results. Create a new item or reset your filters.")
gettext_noop("Select action")
gettext_noop("Select record")
gettext_noop("Select value")
gettext_noop("Run")
gettext_noop("True")
gettext_noop("False")
gettext_noop("Toggle password visibility")
gettext_noop("You have been successfully logged out from the administration")
