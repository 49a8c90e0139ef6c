"""The compiled core. Private: use the names that ``handrank`` exports."""
