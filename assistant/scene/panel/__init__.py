"""The keys of an appliance: their labels and places, and where they are as the camera moves."""
