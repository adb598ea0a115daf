"""The comparison of Shido et al. (2019): seven encoders, trained and scored alike."""
