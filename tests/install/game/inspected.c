/* Must link whether or not the inspector was built. */
#include <kith/inspector.h>

int main(void) {
    kith_inspector *inspector = kith_inspector_create(NULL, NULL, NULL);
    kith_inspector_poll(inspector);
    const int port = kith_inspector_port(inspector);
    kith_inspector_destroy(inspector);
    return port;
}
