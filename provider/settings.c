/* The provider's section of the configuration file, and the environment. */
#include "provider/params.h"

#include <stdlib.h>

/* Here and below, `value` is NULL or empty if the setting is absent. */
static bool cap_tier(struct ub_provider *provider, const char *name, const char *value) {
    return !value || !*value || ub_cpu_cap(&provider->cpu, value) ||
           UB_FAIL(provider, UB_R_BAD_SETTING, "%s is \"%.40s\"; the valid values are %s", name,
                   value, UB_TIER_NAMES);
}

static bool read_switch(struct ub_provider *provider, const char *name, const char *value,
                        bool *on) {
    if (!value || !*value)
        return true;
    if (strcmp(value, "0") != 0 && strcmp(value, "1") != 0)
        return UB_FAIL(provider, UB_R_BAD_SETTING, "%s is \"%.40s\"; the valid values are 0, 1",
                       name, value);
    *on = value[0] == '1';
    return true;
}

bool ub_read_settings(struct ub_provider *provider) {
    char *activate = NULL, *cpu = NULL, *gather = NULL, *block512 = NULL;
    OSSL_PARAM section[] = {OSSL_PARAM_utf8_ptr("activate", &activate, 0),
                            OSSL_PARAM_utf8_ptr("cpu", &cpu, 0),
                            OSSL_PARAM_utf8_ptr("gather", &gather, 0),
                            OSSL_PARAM_utf8_ptr("block512", &block512, 0), OSSL_PARAM_END};
    if (!provider->get_params(provider->handle, section))
        return UB_FAIL(provider, UB_R_BAD_SETTING, "cannot read the configuration section");

    provider->cpu = ub_cpu_detect();
    /* A program that meets this provider through the configuration alone may size its buffers by
     * EVP_MAX_BLOCK_LENGTH, which is 32. */
    provider->offers_block512 = activate == NULL;
    bool *fast_gather = &provider->cpu.fast_gather;
    return cap_tier(provider, "cpu", cpu) &&
           cap_tier(provider, "UBLOCK_CPU", secure_getenv("UBLOCK_CPU")) &&
           read_switch(provider, "gather", gather, fast_gather) &&
           read_switch(provider, "UBLOCK_GATHER", secure_getenv("UBLOCK_GATHER"), fast_gather) &&
           read_switch(provider, "block512", block512, &provider->offers_block512);
}
