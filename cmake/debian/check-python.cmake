# Run by cpack. The package's dependencies provide no other interpreter than Debian's.
if(NOT CPACK_MBLAB_PYTHON STREQUAL /usr/bin/python3)
  message(FATAL_ERROR "This build starts ${CPACK_MBLAB_PYTHON}, which a .deb cannot depend on. "
                      "Configure it with -DMBLAB_PYTHON=/usr/bin/python3.")
endif()
