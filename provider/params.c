#include "provider/params.h"

static bool is_integer(const OSSL_PARAM *param) {
    return param->data_type == OSSL_PARAM_INTEGER ||
           param->data_type == OSSL_PARAM_UNSIGNED_INTEGER;
}

/* Zero unless the parameter is an integer of 4 or 8 bytes. */
static uint64_t largest_value(const OSSL_PARAM *param) {
    if (!is_integer(param) || (param->data_size != 4 && param->data_size != 8))
        return 0;
    return (param->data_size == 4 ? UINT32_MAX : UINT64_MAX) >>
           (param->data_type == OSSL_PARAM_INTEGER);
}

bool ub_param_read_size(const struct ub_provider *provider, const OSSL_PARAM *param,
                        size_t *value) {
    const uint64_t largest = largest_value(param);
    if (largest > 0 && param->data) {
        uint32_t narrow = 0;
        uint64_t wide = 0;
        memcpy(param->data_size == 4 ? (void *)&narrow : &wide, param->data, param->data_size);
        wide |= narrow;
        *value = (size_t)wide;
        if (wide <= largest && *value == wide)
            return true;
    }
    return UB_FAIL(provider, UB_R_BUILT_IN(FAILED_TO_GET_PARAMETER),
                   "%s must be an integer of 4 or 8 bytes, and not negative", param->key);
}

bool ub_param_read_bytes(const struct ub_provider *provider, const OSSL_PARAM *param,
                         const uint8_t **bytes, size_t *length) {
    if (param->data_type != OSSL_PARAM_OCTET_STRING || !param->data)
        return UB_FAIL(provider, UB_R_BUILT_IN(FAILED_TO_GET_PARAMETER),
                       "%s must be an octet string", param->key);
    *bytes = param->data;
    *length = param->data_size;
    return true;
}

/* With no buffer, a caller only asks how big the answer is. */
static bool write_size(OSSL_PARAM *param, size_t value) {
    const uint64_t largest = largest_value(param), wide = value;
    const uint32_t narrow = (uint32_t)value;
    param->return_size = largest > 0 ? param->data_size : sizeof wide;
    if (!param->data)
        return is_integer(param);
    if (largest == 0 || wide > largest)
        return false;
    if (param->data_size == 4)
        memcpy(param->data, &narrow, sizeof narrow);
    else
        memcpy(param->data, &wide, sizeof wide);
    return true;
}

bool ub_param_write_size(const struct ub_provider *provider, OSSL_PARAM *param, size_t value) {
    return write_size(param, value) || UB_FAIL(provider, UB_R_BUILT_IN(FAILED_TO_SET_PARAMETER),
                                               "%s needs an integer of 4 or 8 bytes", param->key);
}

static bool write_string(const struct ub_provider *provider, OSSL_PARAM *param, const void *string,
                         size_t length, unsigned copy_type, unsigned pointer_type) {
    param->return_size = length;
    if (param->data_type != copy_type && param->data_type != pointer_type)
        return UB_FAIL(provider, UB_R_BUILT_IN(FAILED_TO_SET_PARAMETER), "%s has the wrong type",
                       param->key);
    if (!param->data)
        return true;
    if (param->data_type == pointer_type) {
        memcpy(param->data, &string, sizeof string);
        return true;
    }
    if (param->data_size < length)
        return UB_FAIL(provider, UB_R_BUILT_IN(FAILED_TO_SET_PARAMETER),
                       "%s needs a buffer of %zu bytes", param->key, length);
    const bool terminated = copy_type == OSSL_PARAM_UTF8_STRING && param->data_size > length;
    memmove(param->data, string, length + terminated);
    return true;
}

bool ub_param_write_bytes(const struct ub_provider *provider, OSSL_PARAM *param,
                          const uint8_t *bytes, size_t length) {
    return write_string(provider, param, bytes, length, OSSL_PARAM_OCTET_STRING,
                        OSSL_PARAM_OCTET_PTR);
}

bool ub_param_write_text(const struct ub_provider *provider, OSSL_PARAM *param, const char *text) {
    return write_string(provider, param, text, strlen(text), OSSL_PARAM_UTF8_STRING,
                        OSSL_PARAM_UTF8_PTR);
}

bool ub_params_write_constants(OSSL_PARAM params[], const struct ub_constant *constants,
                               size_t count) {
    for (OSSL_PARAM *param = params; param && param->key; param++)
        for (size_t i = 0; i < count; i++)
            if (ub_param_is(param, constants[i].key) && !write_size(param, constants[i].value))
                return false;
    return true;
}
