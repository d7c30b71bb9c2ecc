#ifndef TEST_FUZZ_SETTINGS_H
#define TEST_FUZZ_SETTINGS_H

/* Loads the module in a mock host, with any configuration section and environment. */
void fuzz_settings(void);

#endif
