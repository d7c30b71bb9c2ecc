#include "test/support/dispatch.h"

#include "test/support/evp.h"

struct dispatch dispatch_for(int operation, const char *name) {
    int no_cache = 0;
    const OSSL_ALGORITHM *entry = OSSL_PROVIDER_query_operation(ublock, operation, &no_cache);
    while (strcspn(entry->algorithm_names, ":") != strlen(name) ||
           strncmp(entry->algorithm_names, name, strlen(name)) != 0)
        CHECK((++entry)->algorithm_names != NULL);
    struct dispatch dispatch = {0};
    for (const OSSL_DISPATCH *call = entry->implementation; call->function_id != 0; call++) {
        CHECK((size_t)call->function_id < UB_COUNT(dispatch.calls));
        dispatch.calls[call->function_id] = call->function;
    }
    return dispatch;
}
