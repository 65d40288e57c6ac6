/* The name that libwb has in later editions of the GPU Teaching Kit. */
#pragma once
#include <wb.h>

#define gpuTKLog wbLog
#define gpuTKTime_start wbTime_start
#define gpuTKTime_stop wbTime_stop
#define gpuTKAssert wbAssert
#define gpuTKArg_t wbArg_t
#define gpuTKArg_read wbArg_read
#define gpuTKArg_getInputCount wbArg_getInputCount
#define gpuTKArg_getInputFile wbArg_getInputFile
#define gpuTKImport wbImport
#define gpuTKExport wbExport
#define gpuTKSolution wbSolution
#define gpuTKImage_t wbImage_t
#define gpuTKImage_new wbImage_new
#define gpuTKImage_delete wbImage_delete
#define gpuTKImage_getWidth wbImage_getWidth
#define gpuTKImage_getHeight wbImage_getHeight
#define gpuTKImage_getChannels wbImage_getChannels
#define gpuTKImage_getPitch wbImage_getPitch
#define gpuTKImage_getData wbImage_getData
#define gpuTKPPM_import wbPPM_import
#define gpuTKPPM_export wbPPM_export
